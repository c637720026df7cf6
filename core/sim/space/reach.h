#pragma once

#include "sim/world/world.h"

// When an actor is close enough to something.
namespace satchel::sim {

// A door, or anything else that cannot be stood in, is reached from this far outside its box.
inline constexpr double kArmsLength = 0.25;

Vec3 cell_of(Vec3 point);

// Whether the object is in reach by the rule `pickup.reach`. Solids and doors use kArmsLength
// instead.
bool is_in_reach(const World& world, Vec3 position, const Object& object);

// A box that touches every object in reach of the position, for searching the spatial index.
Box reach_box(const World& world, Vec3 position);

// Throws `blocked` unless the object is active, in this scene and in the actor's reach.
void require_reach(const World& world, ActorHandle actor, ObjectHandle object);

// The distance along the ground to the nearest point of the box, which is 0 inside it.
double distance_to(const Box& box, Vec3 point);

}  // namespace satchel::sim
