#include "model/records/loot_table.h"

#include <fmt/format.h>

#include "model/kinds/record_kind.h"

namespace satchel {

void LootEntry::describe(Fields<LootEntry>& fields) {
  fields.add("item", &LootEntry::item, "What drops").refers_to(kItems);
  fields.add("weight", &LootEntry::weight, "Its share of the rolls").range(1, kMaxCount);
  fields.add("min", &LootEntry::min, "The fewest that drop").range(1, kMaxCount);
  fields.add("max", &LootEntry::max, "The most that drop; the same as min if left out")
      .range(1, kMaxCount);
  fields.add("table", &LootEntry::table, "Instead of an item: draw once from this table")
      .refers_to(kLootTables);
  fields.add("levels", &LootEntry::levels, "The weights of levels 0, 1, 2 and so on")
      .range(1, kMaxCount)
      .max_count(1000);
  fields.add("cursed", &LootEntry::cursed, "The chance that it is cursed").range(0, 1);
}

void Deck::describe(Fields<Deck>& fields) {
  fields.add("then", &Deck::then, "Once it is empty, draw from this table instead of refilling")
      .refers_to(kLootTables);
}

void LootTable::describe(Fields<LootTable>& fields) {
  fields.add("id", &LootTable::id, "What objects and commands call it")
      .required()
      .name(kLootTables.max_length);
  fields.add("rolls", &LootTable::rolls, "Draws for one drop").range(0, 10'000);
  fields.add("nothing", &LootTable::nothing, "The weight of drawing nothing").range(0, kMaxCount);
  fields.add("entries", &LootTable::entries, "What can be drawn");
  fields.add("deck", &LootTable::deck, "Each draw lowers that weight by 1, until all are 0");
}

std::vector<std::int64_t> LootTable::weights() const {
  std::vector<std::int64_t> all{nothing};
  for (const LootEntry& entry : entries) all.push_back(entry.weight);
  return all;
}

std::size_t band_of(std::span<const std::int64_t> weights, std::int64_t roll) {
  std::size_t band = 0;
  while (roll >= weights[band]) roll -= weights[band++];
  return band;
}

void LootTable::validate(const Validation& rules, const Path& path) const {
  const Path list(path, "entries");
  for (std::size_t index = 0; index < entries.size(); ++index) {
    const LootEntry& entry = entries[index];
    if (entry.item.has_value() == entry.table.has_value())
      rules.fail(Path(list, index), "needs either an item or a table");
    if (entry.max && *entry.max < entry.min) {
      rules.fail(Path(Path(list, index), "max"),
                 fmt::format("must be at least min, which is {}, not {}", entry.min, *entry.max));
    }
  }
  if (rolls > 0 && nothing == 0 && entries.empty())
    rules.fail(list, "there is nothing to roll for; add an entry, or set rolls to 0");
}

}  // namespace satchel
