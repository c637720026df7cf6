#pragma once

#include "sim/world/world.h"

// How pickups come to be on the ground and leave it, other than by being collected.
namespace satchel::sim {

// For moves.cpp. Makes one object for the pile, or one for each unit of a unique item.
void place_on_ground(World& world, Stack pile, Vec3 position);
// The objects made since there were `count`, which are still there.
std::vector<ObjectHandle> placed_since(const World& world, std::size_t count);

// Takes an object out of play, and ends the overlaps with it.
void deactivate(World& world, ObjectHandle object);
// Takes a static object out of play, and leaves whatever it held on the ground.
void spill(World& world, ObjectHandle object);
// Removes what is left of a pile from the world.
void discard(World& world, ObjectHandle pickup, Cause cause);

// Sends a new pile along the rules' arc. It cannot be taken until it lands.
void toss(World& world, ObjectHandle pickup, Vec3 direction);
// One tick for each pile in the air.
void fly(World& world);
// Brings them all straight down.
void land_all(World& world);

}  // namespace satchel::sim
