#pragma once

#include "sim/world.h"

// What an actor does with an entry of its bag.
namespace satchel::sim {

// Whether using the item now would do any of what it is for. True of an item that is for nothing.
bool would_help(const World& world, ActorHandle actor, ItemHandle item);
// Heals, cures and buffs, and says that the item was used.
void apply_effects(World& world, ActorHandle actor, ItemHandle item);

// Eats, drinks or wears. Refuses with `no_effect`, at no cost, if that would not help.
void use(World& world, ActorHandle actor, const Entry& entry);

// Throws `blocked` if the actor has no health left.
void require_alive(const World& world, ActorHandle actor);

// Puts units at the actor's feet, unless the rules say that they vanish.
void drop(World& world, ActorHandle actor, ItemHandle item, std::int64_t count,
          std::optional<std::int64_t> entry);

}  // namespace satchel::sim
