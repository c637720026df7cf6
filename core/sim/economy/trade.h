#pragma once

#include "sim/bags/move_plan.h"

// Shops, and moves between bags that an actor makes by hand. Each needs the actor in reach.
namespace satchel::sim {

// What a shop pays for one of these.
std::int64_t worth_of(const World& world, const Stack& units);

// What a shop asks of the actor for one, if it sells the item.
std::optional<std::int64_t> price_of(const World& world, ActorHandle actor, const Shop& shop,
                                     ItemHandle item);

// Both return the gold that changed hands.
std::int64_t buy(World& world, ActorHandle actor, ObjectHandle shop, ItemHandle item,
                 std::int64_t count);
std::int64_t sell(World& world, ActorHandle actor, ObjectHandle shop, Move move);

// Between two bags, with no test of reach, as scripts may.
void transfer(World& world, const Move& move);
// Throws `blocked` if the bag is out of the actor's reach, or `locked` if a shut door is on it.
void require_access(const World& world, ActorHandle actor, BagHandle bag);

}  // namespace satchel::sim
