#pragma once

#include "sim/world/world.h"

// Quick slots name consumables that an actor owns; the stock stays in the bag.
namespace satchel::sim {

// For a newly owned item: takes the first empty slot, if it is a consumable and there is one.
void fill_quick_slot(World& world, ActorHandle actor, ItemHandle item);
// For an item whose last unit has gone. The other slots stay where they are.
void clear_quick_slot(World& world, ActorHandle actor, ItemHandle item);

// Throws `invalid` if the actor has no such slot.
ItemHandle in_quick_slot(const World& world, ActorHandle actor, std::int64_t slot);
std::optional<std::int64_t> quick_slot_of(const World& world, ActorHandle actor, ItemHandle item);

// Swaps with the slot that the item is already in, or else displaces what was there.
void assign_quick_slot(World& world, ActorHandle actor, std::int64_t slot, ItemHandle item);
void unassign_quick_slot(World& world, ActorHandle actor, std::int64_t slot);
void select_next_quick_slot(World& world, ActorHandle actor);

}  // namespace satchel::sim
