#pragma once

#include "sim/world/world.h"

namespace satchel::sim {

// The worn item with a `cast` that the actor has had longest, if any.
std::optional<Entry> worn_tool(const World& world, ActorHandle actor);

// Casts a tool, which must be worn if it can be, at the actor's aim point or, without one, just
// ahead. Refuses with `blocked` out of range, `cooldown` too soon, and `not_owned` without ammo.
void cast(World& world, ActorHandle actor, const Entry& tool);

double radius_of(const Puddle& puddle);

}  // namespace satchel::sim
