#include "importer/reading/report.h"

#include <fmt/format.h>

#include "base/text/text.h"

namespace satchel::importer {
namespace {

std::string_view type_name(Shape shape) {
  switch (shape) {
    case Shape::boolean:
      return "boolean";
    case Shape::integer:
    case Shape::number:
      return "number";
    case Shape::text:
    case Shape::choice:
      return "text";
    case Shape::list:
      return "list";
    default:
      return "JSON";
  }
}

}  // namespace

TableReport TableReport::of(std::string file, const formats::RecordTable& table) {
  TableReport report{std::move(file),
                     table.table().sheet,
                     table.plan().kind,
                     static_cast<std::int64_t>(table.table().rows()),
                     {},
                     table.notes()};
  for (const formats::Column& column : table.plan().columns) {
    if (column.path.empty()) continue;
    ColumnReport& added = report.columns.emplace_back(
        ColumnReport{column.header, column.target(),
                     std::string(column.counts_items() ? "items" : type_name(column.shape)),
                     static_cast<std::int64_t>(column.blanks)});
    if (!column.competed_for.empty()) added.competed_for = column.competed_for;
  }
  return report;
}

formats::TableRules pinned_rules(const formats::RecordTable& table, formats::TableRules given) {
  const formats::ColumnPlan& plan = table.plan();
  const auto chosen = std::exchange(given.columns, {});
  for (const formats::Column& column : plan.columns) {
    if (column.path.empty()) {
      if (!column.header.empty() && std::ranges::count(given.ignore, column.header) == 0)
        given.ignore.push_back(column.header);
      continue;
    }
    const auto* const rule = column.named_as ? chosen.find(*column.named_as) : nullptr;
    formats::ColumnRule& pinned =
        given.columns
            .emplace_back(column.target(),
                          rule != nullptr
                              ? *rule
                              : formats::OrFirstField<formats::ColumnRule>{{{column.header}}})
            .second;
    if (column.type) pinned.type = column.type;
  }
  if (plan.kind != formats::RowKind::items) given.kind = plan.kind;
  given.text.clear();  // Each column now has its own type.
  given.others = formats::Others::refuse;
  return given;
}

std::vector<std::string> near_duplicates(std::vector<std::string> existing,
                                         const std::vector<std::string>& added) {
  std::vector<std::string> warnings;
  for (const std::string& name : added) {
    const auto twin = std::ranges::find_if(
        existing, [&](const std::string& other) { return nearly_equal(name, other); });
    if (twin != existing.end()) {
      warnings.push_back(
          fmt::format("the new category {} looks like {}; inventory.rename can merge them",
                      quote(name), quote(*twin)));
    }
    existing.push_back(name);
  }
  return warnings;
}

void ColumnReport::describe(Fields<ColumnReport>& fields) {
  fields.add("header", &ColumnReport::header, "As in the file");
  fields.add("field", &ColumnReport::field, "Where it went");
  fields.add("type", &ColumnReport::type, "What its cells were read as");
  fields.add("blanks", &ColumnReport::blanks, "Cells that took the default");
  fields.add("competed_for", &ColumnReport::competed_for, "A field that went to another column")
      .omit_default();
}

void TableReport::describe(Fields<TableReport>& fields) {
  fields.add("file", &TableReport::file, "As it was given");
  fields.add("sheet", &TableReport::sheet, "Or the path to the rows").omit_default();
  fields.add("kind", &TableReport::kind, "What the rows are");
  fields.add("rows", &TableReport::rows, "How many were read");
  fields.add("columns", &TableReport::columns, "The mapping that was chosen");
  fields.add("notes", &TableReport::notes, "What else was guessed or passed over");
}

}  // namespace satchel::importer
