#pragma once

#include "sim/world/world.h"

// How pickups come to be on the ground and leave it, other than by being collected.
namespace satchel::sim {

// Makes one pickup for the pile, or one for each unit of a unique item. Only moves.cpp should call
// this, because it does not keep the ledger.
void place_on_ground(World& world, Stack pile, Vec3 position);
// Returns the active objects that were added after the world had `count` objects.
std::vector<ObjectHandle> placed_since(const World& world, std::size_t count);

// Takes an object out of play, and ends the overlaps with it.
void deactivate(World& world, ObjectHandle object);
// Takes a static object out of play, and leaves whatever it held on the ground.
void spill(World& world, ObjectHandle object);
// Removes what is left of a pile from the world.
void discard(World& world, ObjectHandle pickup, Cause cause);

// Throws a new pile along the arc that `drop.toss` describes. It cannot be collected until it
// lands.
void toss(World& world, ObjectHandle pickup, Vec3 direction);
// Moves each pile that is in the air by one tick.
void fly(World& world);
// Lands every pile that is in the air, straight below where it is.
void land_all(World& world);

}  // namespace satchel::sim
