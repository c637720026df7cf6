#pragma once

#include "sim/world.h"

// Items on the ground: who overlaps them, and how they are collected, placed and brought back.
namespace satchel::sim {

// Brings an actor's overlaps up to date. Those that begin together are added in id order.
void update_overlaps(World& world, ActorHandle actor);
void update_all_overlaps(World& world);

// The overlapped pickup that the rules put first, if any.
ObjectHandle first_pickup(const World& world, ActorHandle actor);

// Whether the actor would get anything from the pickup.
bool can_collect(const World& world, ActorHandle actor, ObjectHandle pickup);
// Takes what the rules allow, or refuses with the reason that nothing can be taken.
void collect(World& world, ActorHandle actor, ObjectHandle pickup);
// Collects what the actor overlaps, if the rules need no key for that.
void collect_on_touch(World& world, ActorHandle actor);

// For moves.cpp. Makes one object for the pile, or one for each charm.
void place_on_ground(World& world, Stack pile, Vec3 position);
// Takes an object out of the scene, and leaves whatever it held on the ground.
void spill(World& world, ObjectHandle object);
void respawn_if_due(World& world, ObjectHandle pickup);

}  // namespace satchel::sim
