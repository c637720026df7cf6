#include "formats/tables/rows/row_kinds.h"

#include "base/text/text.h"
#include "formats/names.h"
#include "model/records/item.h"

namespace satchel::formats {
namespace {

bool answers_to(RowKind kind, std::string_view field, std::string_view header) {
  return is_among(header, outline_of(kind).field(field)->headers);
}

}  // namespace

void RecipeRow::describe(Fields<RecipeRow>& fields) {
  fields.add("id", &RecipeRow::id, "That of its output if left out")
      .headers("id recipeid recipe --- key name");
  fields.add("inputs", &RecipeRow::inputs, "herb:3, water")
      .refers_to(kItems)
      .headers("inputs input ingredients materials requires");
  fields.add("outputs", &RecipeRow::outputs, "potion:2")
      .required()
      .refers_to(kItems)
      .headers("outputs output result results product makes");
  fields.add("count", &RecipeRow::count, "Multiplies the outputs")
      .range(1, kMaxCount)
      .headers("count outputcount resultcount yield");
  fields.add("energy", &RecipeRow::energy, "Its cost").headers("energy energycost");
}

void LootRow::describe(Fields<LootRow>& fields) {
  fields.add("id", &LootRow::id, "The table that the row belongs to")
      .required()
      .headers("loottable table tableid droptable loot id");
  fields.add("item", &LootRow::item, "What drops").refers_to(kItems).headers("item itemid drop");
  fields.add("weight", &LootRow::weight, "Its share").headers("weight dropweight");
  fields.add("min", &LootRow::min, "The fewest")
      .headers("min mincount minamount count amount quantity");
  fields.add("max", &LootRow::max, "The most").headers("max maxcount maxamount");
  fields.add("table", &LootRow::table, "A table to draw from instead")
      .refers_to(kLootTables)
      .headers("subtable fromtable table");
  fields.add("cursed", &LootRow::cursed, "The chance that it is cursed");
  fields.add("rolls", &LootRow::rolls, "Of the whole table");
  fields.add("nothing", &LootRow::nothing, "Of the whole table");
}

const Outline& outline_of(RowKind kind) {
  switch (kind) {
    case RowKind::recipes:
      return type_of<RecipeRow>().outline;
    case RowKind::loot:
      return type_of<LootRow>().outline;
    default:
      return type_of<Item>().outline;
  }
}

// `id, item, weight` could be either items or loot, and is taken for items.
RowKind kind_of(const std::vector<std::string>& headers) {
  const auto has = [&](RowKind kind, std::string_view field) {
    return std::ranges::any_of(headers, [&](const std::string& header) {
      return !is_among(header, "id") && answers_to(kind, field, header.substr(0, header.find('.')));
    });
  };
  if (has(RowKind::items, "stack") && !has(RowKind::loot, "max")) return RowKind::items;
  if (has(RowKind::items, "value") || has(RowKind::items, "category")) return RowKind::items;
  if (has(RowKind::recipes, "inputs") && has(RowKind::recipes, "outputs")) return RowKind::recipes;
  return has(RowKind::loot, "id") && has(RowKind::loot, "item") ? RowKind::loot : RowKind::items;
}

std::vector<std::string> headers_of(const Field& field) {
  if (field.headers.empty()) return {squash(field.name)};
  const std::vector<std::string_view> names = split(field.headers, " ");
  return {names.begin(), names.end()};
}

bool names_a_field(std::string_view header) {
  static const std::set<std::string> names = [] {
    std::set<std::string> all;
    for (const Field& field : outline_of(RowKind::items).fields)
      std::ranges::copy(headers_of(field), std::inserter(all, all.end()));
    return all;
  }();
  return names.contains(squash(header));
}

bool identifies_records(std::string_view header, const TableRules& rules) {
  for (const std::string_view field : {"id", "name"}) {
    const ColumnRule* rule = rules.columns.find(field);
    if (rule != nullptr && !rule->from.empty()) return squash(rule->from.front()) == squash(header);
    if (answers_to(RowKind::items, field, header)) return true;
  }
  return false;
}

}  // namespace satchel::formats
