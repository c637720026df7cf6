#pragma once

#include "sim/world/world.h"

namespace satchel::sim {

// Waypoints that take the actor round solids and shut doors into reach of the object. The way is
// short, though not always the shortest. Throws `blocked` if there is none.
std::vector<Vec3> find_path(const World& world, ActorHandle actor, ObjectHandle object);
// The same, to a point in the current scene.
std::vector<Vec3> find_path(const World& world, ActorHandle actor, Vec3 point);

}  // namespace satchel::sim
