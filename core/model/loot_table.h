#pragma once

#include "base/fields.h"
#include "model/domains.h"

namespace satchel {

struct LootEntry {
  std::string item;
  std::int64_t weight = 1;
  std::int64_t min = 1;
  std::optional<std::int64_t> max;

  static void describe(Fields<LootEntry>& fields);
};

struct LootTable {
  static constexpr const Domain& kDomain = kLootTables;

  std::string id;
  std::int64_t rolls = 1;
  std::int64_t nothing = 0;
  std::vector<LootEntry> entries;

  std::int64_t total_weight() const;
  // What a roll from 0 up to the total weight gives: first the band of nothing, which is null,
  // then the entries in order.
  const LootEntry* entry_for(std::int64_t roll) const;

  static void describe(Fields<LootTable>& fields);
};

}  // namespace satchel
