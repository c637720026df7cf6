#pragma once

#include "sim/world/world.h"

// Throwing items. Thrown weapons come in sets, such as three knives, which share their durability
// and are upgraded together. A stray is a unit that was lying elsewhere when its set was upgraded
// or sold. It vanishes when it is picked up, so that leaving units behind cannot multiply a set.
namespace satchel::sim {

// Throws one unit to the point, or to the first solid on the way. A thrown weapon damages the
// object there and loses durability. A miss costs no durability.
void throw_item(World& world, ActorHandle actor, const Entry& entry, Vec3 to);

// Call this after an upgrade. It refills the set at full durability, and makes strays of its older
// units.
void renew_set(World& world, const Entry& entry);
// Call this after a sale. It makes strays of all the other units of the set.
void retire_set(World& world, const Entry& entry);
// Removes the strays from a bag, and breaks one unit for each 100 durability that a stack has lost.
void settle_sets(World& world, BagHandle bag, ItemHandle item);

}  // namespace satchel::sim
