#pragma once

#include "base/reflect/fields.h"
#include "model/records/domains.h"

namespace satchel {

struct Validation;

struct LootEntry {
  std::optional<std::string> item;
  std::int64_t weight = 1;
  std::int64_t min = 1;
  std::optional<std::int64_t> max;
  std::optional<std::string> table;
  std::vector<std::int64_t> levels;
  double cursed = 0;

  static void describe(Fields<LootEntry>& fields);
};

struct Deck {
  std::optional<std::string> then;

  static void describe(Fields<Deck>& fields);
};

struct LootTable {
  static constexpr const Domain& kDomain = kLootTables;

  std::string id;
  std::int64_t rolls = 1;
  std::int64_t nothing = 0;
  std::vector<LootEntry> entries;
  std::optional<Deck> deck;

  // The weight of drawing nothing, and then the weight of each entry.
  std::vector<std::int64_t> weights() const;

  void validate(const Validation& rules, const Path& path) const;
  static void describe(Fields<LootTable>& fields);
};

// Which of those weights a roll falls in. A roll is from 0 up to their sum.
std::size_t band_of(std::span<const std::int64_t> weights, std::int64_t roll);

}  // namespace satchel
