#pragma once

#include "sim/world.h"

// Shops, and moves between bags that an actor makes by hand. Each needs the actor in reach.
namespace satchel::sim {

// Both return the gold that changed hands.
std::int64_t buy(World& world, ActorHandle actor, ObjectHandle shop, ItemHandle item,
                 std::int64_t count);
std::int64_t sell(World& world, ActorHandle actor, ObjectHandle shop, ItemHandle item,
                  std::int64_t count);

// All or nothing, and with no test of reach, as scripts may.
void transfer(World& world, BagHandle from, BagHandle to, ItemHandle item, std::int64_t count);
// Throws `blocked` if the bag is a container out of the actor's reach, or `locked` if a shut door
// is on it.
void require_access(const World& world, ActorHandle actor, BagHandle bag);

}  // namespace satchel::sim
