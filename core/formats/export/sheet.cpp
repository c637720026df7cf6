#include "formats/export/sheet.h"

#include <fmt/format.h>

#include "base/text/text.h"
#include "formats/names.h"
#include "formats/tables/columns/cell_text.h"
#include "formats/tables/columns/column_survey.h"
#include "formats/tables/columns/columns.h"
#include "formats/tables/rows/row_kinds.h"

namespace satchel::formats {
namespace {

using Kind = Value::Kind;

// A property's header is its bare name if an import would read that back as the same property.
// Otherwise it needs a prefix.
std::string header_for(const std::string& property, const Map<std::size_t>& uses_of_name) {
  const bool is_word = std::ranges::all_of(property, [](char c) {
    return c == '_' || (c >= '0' && c <= '9') || ((c | ' ') >= 'a' && (c | ' ') <= 'z');
  });
  const bool is_plain = is_word && property_name(property) == property &&
                        !names_a_field(property) && uses_of_name.at(squash(property)) == 1;
  return is_plain ? property : "properties." + property;
}

// Reverses a rule's `values` or `scale`, to give the cell as the source table had it.
SheetCell undone(const ColumnRule& rule, Value value, SheetCell cell) {
  for (const auto& [spelling, meaning] : rule.values) {
    if (meaning.json == to_json(value)) return {Kind::text, cell_for(spelling, true)};
  }
  if (rule.scale && value.is_number())
    cell.text = multiplied(value.text(), 1 / *rule.scale).value_or(cell.text);
  return cell;
}

}  // namespace

Sheet::Sheet(const ItemRows& items, bool guard_formulas)
    : items_(items), guard_formulas_(guard_formulas) {
  if (items.map()) {
    add_mapped_columns(*items.map());
  } else {
    add_own_columns();
  }
}

// Properties that are always text, but would not come back as text.
std::set<std::string> Sheet::misread_texts() const {
  Map<ColumnSurvey> surveys;
  for (const auto& [name, use] : items_.properties()) {
    if (use.kinds == std::set{Kind::text}) surveys[name];
  }
  std::set<std::string> misread;
  if (surveys.empty()) return misread;
  items_.for_each([&](Value item) {
    for (const Value property : item["properties"]) {
      const auto survey = surveys.find(property.key());
      if (survey != surveys.end())
        survey->second.add({Cell::Kind::text, cell_for(property.text(), guard_formulas_)}, 0);
    }
  });
  for (const auto& [name, survey] : surveys) {
    if (survey.likely_shape() != Shape::text) misread.insert(name);
  }
  return misread;
}

void Sheet::add_own_columns() {
  for (const Field* field : items_.fields())
    columns_.push_back({std::string(field->name), {std::string(field->name)}});
  const std::set<std::string> misread = misread_texts();
  Map<std::size_t> uses_of_name;
  for (const auto& property : items_.properties()) ++uses_of_name[squash(property.first)];
  for (const auto& [name, use] : items_.properties()) {
    const bool fits = use.kinds.size() < 2 && !misread.contains(name) && trim(name) == name &&
                      columns_.size() + 1 < Table::kMaxColumns;
    if (fits) {
      columns_.push_back({header_for(name, uses_of_name), {"properties", name}});
    } else {
      loose_properties_.insert(name);
    }
  }
  if (!loose_properties_.empty()) columns_.push_back({"properties"});
}

// A look-up or a unit cannot be reversed, so such a column is written under its field's name.
void Sheet::add_mapped_columns(const TableRules& map) {
  if (map.sheet.size() == 1 && map.sheet.front() != "*") name_ = map.sheet.front();
  uses_decimal_comma_ = map.decimal == DecimalMark::comma;
  if (map.others == Others::guess) add_own_columns();
  std::vector<SheetColumn> mapped;
  for (const auto& [field, rule] : map.columns) {
    const std::optional<Column> target = column_at(type_of<Item>().outline, field);
    if (!target)
      throw Error(ErrorCode::invalid,
                  fmt::format("the mapping has a column for {}, and items have no such field",
                              quote(field)));
    std::erase_if(columns_, [&](const SheetColumn& own) { return own.path == target->path; });
    if (rule.from.empty() || !items_.wants(target->target())) continue;
    const bool can_be_undone = !rule.lookup && !rule.unit;
    const std::string& header = can_be_undone ? rule.from.front() : field;
    if (std::ranges::count(mapped, header, &SheetColumn::header) == 0)
      mapped.push_back({header, target->path, can_be_undone ? &rule : nullptr});
  }
  columns_.insert(columns_.begin(), mapped.begin(), mapped.end());
  if (columns_.empty())
    throw Error(ErrorCode::invalid, "the mapping gives no column to any field that is wanted");
}

SheetCell Sheet::cell_of(Value item, const SheetColumn& column) const {
  if (column.path.empty()) {
    Map<FreeValue> loose;
    for (const Value property : item["properties"]) {
      if (loose_properties_.contains(property.key()))
        loose.emplace(property.key(), FreeValue{to_json(property)});
    }
    return loose.empty() ? SheetCell() : SheetCell{Kind::text, encode(loose)};
  }
  Value value = item;
  for (const std::string& key : column.path) value = value[key];
  const Field* const field =
      column.path.size() == 1 ? type_of<Item>().outline.field(column.path.front()) : nullptr;

  SheetCell cell{value.kind(), std::string(value.text())};
  if (value.is_list() || value.is_map()) {
    const bool is_default =
        field != nullptr && value.size() == 0 && field->type->outline.shape != Shape::optional;
    cell = is_default ? SheetCell() : SheetCell{Kind::text, to_json(value)};
  } else if (value.is_text()) {
    // An import would take a row that starts like this for a comment.
    if (&column == &columns_.front() && (cell.text.starts_with('#') || cell.text.starts_with("//")))
      return {Kind::text, '\'' + to_json(value)};
    const bool is_default = field != nullptr && cell.text.empty() && field->name == "description";
    cell = is_default ? SheetCell() : SheetCell{Kind::text, cell_for(cell.text, guard_formulas_)};
  }
  return column.rule != nullptr ? undone(*column.rule, value, std::move(cell)) : cell;
}

void Sheet::for_each_row(const std::function<void(std::span<const SheetCell>)>& receive) const {
  std::vector<SheetCell> cells(columns_.size());
  items_.for_each([&](Value item) {
    for (std::size_t index = 0; index < cells.size(); ++index)
      cells[index] = cell_of(item, columns_[index]);
    receive(cells);
  });
}

}  // namespace satchel::formats
