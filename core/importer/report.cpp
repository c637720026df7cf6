#include "importer/report.h"

#include <fmt/format.h>

#include "base/text.h"

namespace satchel {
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

TableReport TableReport::of(const ItemTable& table) {
  TableReport report{table.file(), static_cast<std::int64_t>(table.rows()), {}, table.notes()};
  for (const Column& column : table.mapping().columns) {
    if (column.path.empty()) continue;
    ColumnReport& added = report.columns.emplace_back(
        ColumnReport{column.header, column.target(), std::string(type_name(column.shape)),
                     static_cast<std::int64_t>(column.blanks)});
    if (!column.competed_for.empty()) added.competed_for = column.competed_for;
  }
  return report;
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
  fields.add("rows", &TableReport::rows, "Items in it");
  fields.add("columns", &TableReport::columns, "The mapping that was chosen");
  fields.add("notes", &TableReport::notes, "What else was guessed or passed over");
}

void ImportReport::describe(Fields<ImportReport>& fields) {
  ItemBatchResult::describe(fields);
  fields.add("tables", &ImportReport::tables, "How each table was read");
  fields.add("warnings", &ImportReport::warnings, "Worth a look");
}

}  // namespace satchel
