#pragma once

#include "sim/world/world.h"

// Who overlaps which pickups, and how they are collected.
namespace satchel::sim {

// Brings an actor's overlaps up to date. Those that begin together are added in id order.
void update_overlaps(World& world, ActorHandle actor);
void update_all_overlaps(World& world);

// The overlapped pickup that a key press would take, if any. Where pickups need no key, that is
// one which the actor could take only by giving up what it wears.
ObjectHandle pickup_for_key(const World& world, ActorHandle actor);
// Takes it, swapping if it must.
void collect_by_key(World& world, ActorHandle actor, ObjectHandle pickup);

// Whether the actor would get anything from the pickup.
bool can_collect(const World& world, ActorHandle actor, ObjectHandle pickup);
// Takes what the rules allow, or refuses with the reason that nothing can be taken.
void collect(World& world, ActorHandle actor, ObjectHandle pickup);
// Collects what the actor overlaps, if the rules need no key for that.
void collect_on_touch(World& world, ActorHandle actor);

}  // namespace satchel::sim
