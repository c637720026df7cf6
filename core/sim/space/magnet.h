#pragma once

#include "sim/world/world.h"

namespace satchel::sim {

// One tick of each magnet that the actor's buffs give it. In id order, every pile of currency or
// consumables in range, and of which something fits, is collected or else moves one step closer.
void pull_with_magnets(World& world, ActorHandle actor);

}  // namespace satchel::sim
