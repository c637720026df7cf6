#pragma once

#include "sim/bags/move_plan.h"

// What an actor does with an entry of its bag.
namespace satchel::sim {

bool has_effect(const Item& item);
// Whether using the item now would do any of what it is for. True of an item that is for nothing.
bool would_help(const World& world, ActorHandle actor, ItemHandle item);
// Heals, armours, cures and buffs, and says that the item was used.
void apply_effects(World& world, ActorHandle actor, ItemHandle item);

// Eats, drinks, wears or casts. Refuses with `no_effect`, at no cost, if that would not help.
void use(World& world, ActorHandle actor, const Entry& entry);
// For an item that has `enhance`.
void use_on(World& world, ActorHandle actor, const Entry& entry, const Entry& target);

// Throws `blocked` if the actor has no health left.
void require_alive(const World& world, ActorHandle actor);

// Carries out a move from the actor's bag to the ground: at its feet, or tossed, or nowhere if the
// rules say that such items vanish.
void drop(World& world, ActorHandle actor, Move move);

}  // namespace satchel::sim
