#pragma once

#include "sim/world/world.h"

// Quick slots name consumables that an actor owns; the stock stays in the bag.
namespace satchel::sim {

// Puts a consumable that the actor has just gained in the first empty slot, if there is one.
void fill_quick_slot(World& world, ActorHandle actor, ItemHandle item);
// Empties the slot of an item whose last unit has gone. The other slots stay as they are.
void clear_quick_slot(World& world, ActorHandle actor, ItemHandle item);

// Throws `invalid` if the actor has no such slot.
ItemHandle in_quick_slot(const World& world, ActorHandle actor, std::int64_t slot);
std::optional<std::int64_t> quick_slot_of(const World& world, ActorHandle actor, ItemHandle item);

// Puts the item in the slot. If it was in another slot, the two swap; otherwise it replaces what
// was there.
void assign_quick_slot(World& world, ActorHandle actor, std::int64_t slot, ItemHandle item);
void unassign_quick_slot(World& world, ActorHandle actor, std::int64_t slot);
void select_next_quick_slot(World& world, ActorHandle actor);

}  // namespace satchel::sim
