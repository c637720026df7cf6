#pragma once

#include "sim/world/world.h"

// Who overlaps which pickups, and how they are collected.
namespace satchel::sim {

// Brings an actor's overlaps up to date. Those that begin together are added in id order.
void update_overlaps(World& world, ActorHandle actor);
void update_all_overlaps(World& world);

// Returns the pickup that the interact key would take, if any. When pickups are collected by touch,
// the key is only for one that needs a swap with a worn item.
ObjectHandle pickup_for_key(const World& world, ActorHandle actor);
// Collects that pickup, first dropping a worn item if the `carry` limit requires it.
void collect_by_key(World& world, ActorHandle actor, ObjectHandle pickup);

// Whether the actor would get anything from the pickup.
bool can_collect(const World& world, ActorHandle actor, ObjectHandle pickup);
// Takes what the rules allow, or refuses with the reason that nothing can be taken.
void collect(World& world, ActorHandle actor, ObjectHandle pickup);
// Collects what the actor overlaps, if the rules need no key for that.
void collect_on_touch(World& world, ActorHandle actor);

}  // namespace satchel::sim
