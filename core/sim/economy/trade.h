#pragma once

#include "sim/bags/move_plan.h"

// Buying, selling, and moving items between bags.
namespace satchel::sim {

// The gold that a shop pays for one of these units.
std::int64_t worth_of(const World& world, const Stack& units);

// The gold that a shop charges this actor for one unit, if it sells the item.
std::optional<std::int64_t> price_of(const World& world, ActorHandle actor, const Shop& shop,
                                     ItemHandle item);

// Both need the shop to be in reach, and return the gold that changed hands.
std::int64_t buy(World& world, ActorHandle actor, ObjectHandle shop, ItemHandle item,
                 std::int64_t count);
std::int64_t sell(World& world, ActorHandle actor, ObjectHandle shop, Move move);

// Moves items between two different bags. It does not check reach, because scripts need none;
// commands call require_access first.
void transfer(World& world, const Move& move);
// Throws `blocked` if the bag is out of the actor's reach, or `locked` if its container has a door
// that is shut.
void require_access(const World& world, ActorHandle actor, BagHandle bag);

}  // namespace satchel::sim
