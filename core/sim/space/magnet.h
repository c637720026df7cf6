#pragma once

#include "sim/world/world.h"

namespace satchel::sim {

// Runs one tick of each magnet that the actor's buffs give it. It goes through the piles of
// currency and consumables in range, in id order, and skips those of which nothing fits. Each is
// collected if it is near enough, and otherwise moves one step closer.
void pull_with_magnets(World& world, ActorHandle actor);

}  // namespace satchel::sim
