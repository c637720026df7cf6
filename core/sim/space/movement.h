#pragma once

#include "sim/world/world.h"

namespace satchel::sim {

// The box of something thrown or dropped, as far as walls are concerned.
inline constexpr Size kPileClearance{0.1, 0.1};

// Where a box that moves in a straight line first meets a solid.
struct Contact {
  Vec3 position;
  ObjectHandle solid;
};

// A solid that the box already overlaps does not stop it, so nothing is ever stuck in a wall.
std::optional<Contact> sweep(const World& world, Vec3 from, Vec3 to, Size size);

// Where the centre of a box of this size cannot go.
Box kept_out_by(const Object& solid, Size size);

// The actor follows the path whenever time passes. An empty one stops it.
void set_path(World& world, ActorHandle actor, std::vector<Vec3> path);
// One tick along the path, carrying on round corners.
void walk(World& world, ActorHandle actor);
void teleport(World& world, ActorHandle actor, Vec3 to);

}  // namespace satchel::sim
