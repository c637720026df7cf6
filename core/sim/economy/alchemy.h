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

// With `chosen`, ingredients come only from those entries; otherwise from the oldest that pass.
Preview preview(const World& world, ActorHandle actor, const Recipe& recipe,
                std::span<const std::int64_t> chosen = {});

// All or nothing. Returns what it made.
Map<std::int64_t> craft(World& world, ActorHandle actor, const Recipe& recipe,
                        std::span<const std::int64_t> chosen);

// Turns units into energy, at their price before this identifies them. Returns the energy.
std::int64_t scrap(World& world, ActorHandle actor, const Entry& entry, std::int64_t count);

}  // namespace satchel::sim
