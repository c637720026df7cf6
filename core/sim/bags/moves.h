#pragma once

#include "sim/bags/carrying.h"
#include "sim/bags/move_plan.h"

namespace satchel::sim {

// The one way items change hands: pickups, magnets, shops, chests, loot, recipes and scripts all
// call it. It applies all of the plan or none, and returns how many units moved.
std::int64_t move_items(World& world, const Move& move);

// Each pouch draws in what it takes from the bag around it. Moves call this when a pouch is new, or
// has made room.
void fill_pouches(World& world, ActorHandle actor);

// A move of some of one entry, to outside the world unless a place is given.
Move move_of(const Entry& entry, std::int64_t count, Cause cause, const Place& to = {});

}  // namespace satchel::sim
