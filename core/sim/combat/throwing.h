#pragma once

#include "sim/world/world.h"

// Thrown items, and the sets and durability of those that are made for it.
namespace satchel::sim {

// One unit flies to the point, or to the first solid on the way. A thrown weapon hits the object
// that is there, and wears by it; a miss is free.
void throw_item(World& world, ActorHandle actor, const Entry& entry, Vec3 to);

// After an upgrade: refills the set at full durability. Its older units are strays from now on.
void renew_set(World& world, const Entry& entry);
// After a sale: all its other units are.
void retire_set(World& world, const Entry& entry);
// Removes strays from a bag, and a unit for each whole bar of durability that a stack has lost.
void settle_sets(World& world, BagHandle bag, ItemHandle item);

}  // namespace satchel::sim
