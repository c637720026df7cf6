#include "model/loot_table.h"

namespace satchel {

void LootEntry::describe(Fields<LootEntry>& fields) {
  fields.add("item", &LootEntry::item, "What drops").required().refers_to(kItems);
  fields.add("weight", &LootEntry::weight, "Its share of the rolls").range(1, kMaxCount);
  fields.add("min", &LootEntry::min, "The fewest that drop").range(1, kMaxCount);
  fields.add("max", &LootEntry::max, "The most that drop; the same as min if left out")
      .range(1, kMaxCount);
}

void LootTable::describe(Fields<LootTable>& fields) {
  fields.add("id", &LootTable::id, "What objects and commands call it")
      .required()
      .name(kLootTables.max_length);
  fields.add("rolls", &LootTable::rolls, "Independent draws for one drop").range(0, 10'000);
  fields.add("nothing", &LootTable::nothing, "The weight of drawing nothing").range(0, kMaxCount);
  fields.add("entries", &LootTable::entries, "What can be drawn");
}

std::int64_t LootTable::total_weight() const {
  std::int64_t total = nothing;
  for (const LootEntry& entry : entries) total += entry.weight;
  return total;
}

const LootEntry* LootTable::entry_for(std::int64_t roll) const {
  roll -= nothing;
  for (const LootEntry& entry : entries) {
    if (roll >= 0 && roll < entry.weight) return &entry;
    roll -= entry.weight;
  }
  return nullptr;
}

}  // namespace satchel
