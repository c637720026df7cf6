#pragma once

#include "sim/world/world.h"

namespace satchel::sim {

// What a recipe would cost and make now, as far as the actor knows.
struct Preview {
  bool possible = false;
  std::int64_t energy = 0;
  std::vector<std::int64_t> entries;
  Map<std::int64_t> outputs;
  std::optional<std::string> reason;

  static void describe(Fields<Preview>& fields);
};

// If `chosen` lists entry ids, ingredients come only from those. Otherwise the oldest suitable
// entries are used.
Preview preview(const World& world, ActorHandle actor, const Recipe& recipe,
                std::span<const std::int64_t> chosen = {});

// Uses up the ingredients and the energy, and returns the items made. Throws if anything is missing
// or does not fit.
Map<std::int64_t> craft(World& world, ActorHandle actor, const Recipe& recipe,
                        std::span<const std::int64_t> chosen);

// Turns units into energy, and returns how much. Scrapping identifies the item, but these units
// still yield what an unidentified one does.
std::int64_t scrap(World& world, ActorHandle actor, const Entry& entry, std::int64_t count);

}  // namespace satchel::sim
