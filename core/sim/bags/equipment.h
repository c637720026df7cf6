#pragma once

#include "sim/world/world.h"

// Worn items stay in the bag, marked as worn. An item with a slot displaces what is in that slot;
// any number of charms can be worn. Wearing reveals a curse, and what is cursed stays on.
namespace satchel::sim {

std::optional<Entry> worn_in(const World& world, ActorHandle actor, std::string_view slot);

// Equipping what is worn, or unequipping what is not, does nothing. An item that comes off is
// dropped if the bag has no room for it.
void equip(World& world, ActorHandle actor, const Entry& entry);
void unequip(World& world, ActorHandle actor, const Entry& entry);

// Wears the charms that entered the bag as entry `first_entry` or later.
void wear_new_charms(World& world, ActorHandle actor, ItemHandle charm, std::int64_t first_entry);

// Call this after units have left an actor's bag. It unequips each worn entry that is now gone, and
// everything that was worn inside a pouch that left.
void note_parted_with(World& world, ActorHandle actor, std::span<const Entry> parts);

}  // namespace satchel::sim
