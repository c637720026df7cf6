#pragma once

#include "sim/world/world.h"

namespace satchel::sim {

// Rolls the table and scatters what drops near a point, short of walls: one pile for each roll,
// or one object for each charm. Each table has its own random stream, and scattering has another.
// Returns how many of each item dropped.
Map<std::int64_t> drop_loot(World& world, const LootTable& table, Vec3 position);

}  // namespace satchel::sim
