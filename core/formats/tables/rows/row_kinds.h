#pragma once

#include "formats/tables/table_rules.h"
#include "model/records/loot_table.h"

// What the rows of a table can be, and the headers that show which.
namespace satchel::formats {

struct RecipeRow {
  std::string id;
  Map<std::int64_t> inputs;
  Map<std::int64_t> outputs;
  std::int64_t count = 1;
  std::int64_t energy = 0;

  static void describe(Fields<RecipeRow>& fields);
};

// One entry of a loot table. With neither item nor table, its weight is that of drawing nothing.
struct LootRow : LootEntry {
  std::string id;
  std::optional<std::int64_t> rolls;
  std::optional<std::int64_t> nothing;

  static void describe(Fields<LootRow>& fields);
};

const Outline& outline_of(RowKind kind);
RowKind kind_of(const std::vector<std::string>& headers);

// The headers that are taken to mean this field, best first, in the form that squash() gives.
std::vector<std::string> headers_of(const Field& field);
// Whether a header is taken to mean some field of an item.
bool names_a_field(std::string_view header);
// Whether a header would give records their ids or names.
bool identifies_records(std::string_view header, const TableRules& rules);

}  // namespace satchel::formats
