#pragma once

#include "sim/bags/move_plan.h"

// What an actor does with an entry of its bag.
namespace satchel::sim {

bool has_effect(const Item& item);
// Whether using the item now would have any of its effects. It is true for an item with no effects,
// so that such an item can still be used up.
bool would_help(const World& world, ActorHandle actor, ItemHandle item);
// Applies the item's healing, armour, cures and buff, and emits `itemUsed`.
void apply_effects(World& world, ActorHandle actor, ItemHandle item);

// Eats, drinks, wears or casts. Refuses with `no_effect`, at no cost, if that would not help.
void use(World& world, ActorHandle actor, const Entry& entry);
// Uses an item that has `enhance` on another entry.
void use_on(World& world, ActorHandle actor, const Entry& entry, const Entry& target);

// Throws `blocked` if the actor has no health left.
void require_alive(const World& world, ActorHandle actor);

// Drops the units that `move` takes from the actor's bag. Depending on the rules, they land at its
// feet, are tossed, or vanish.
void drop(World& world, ActorHandle actor, Move move);

}  // namespace satchel::sim
