#pragma once

#include "sim/world.h"

// Worn items stay in the bag, marked as worn. An item with a slot displaces what is in that slot;
// any number of charms can be worn.
namespace satchel::sim {

// The oldest entry of an item that is, or is not, worn; failing that, the oldest.
// Throws `not_owned`.
Entry owned_entry(const World& world, ActorHandle actor, ItemHandle item, bool worn = false);

std::optional<Entry> worn_in(const World& world, ActorHandle actor, std::string_view slot);

// Neither changes anything if the entry is already so.
void equip(World& world, ActorHandle actor, const Entry& entry);
void unequip(World& world, ActorHandle actor, const Entry& entry);

// Wears the charms that entered the bag as entry `first_entry` or later.
void wear_new_charms(World& world, ActorHandle actor, ItemHandle charm, std::int64_t first_entry);

// Takes off those of the parts that were worn and have left the bag entirely.
void note_parted_with(World& world, ActorHandle actor, std::span<const Entry> parts);

}  // namespace satchel::sim
