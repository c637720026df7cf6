#pragma once

#include "sim/world/world.h"

namespace satchel::sim {

// The size that a thrown or dropped item has when it meets a wall.
inline constexpr Size kPileClearance{0.1, 0.1};

// Where a box that moves in a straight line first meets a solid.
struct Contact {
  Vec3 position;
  ObjectHandle solid;
};

// Moves a box in a straight line, and returns its first contact with a solid. A solid that the box
// already overlaps does not stop it, so nothing is ever stuck in a wall.
std::optional<Contact> sweep(const World& world, Vec3 from, Vec3 to, Size size);

// The area that the centre of a box of this size cannot enter because of the solid.
Box kept_out_by(const Object& solid, Size size);

// The actor follows the path whenever time passes. An empty one stops it.
void set_path(World& world, ActorHandle actor, std::vector<Vec3> path);
// Moves the actor along its path for one tick, carrying on round corners.
void walk(World& world, ActorHandle actor);
void teleport(World& world, ActorHandle actor, Vec3 to);

}  // namespace satchel::sim
