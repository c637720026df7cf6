#pragma once

#include "sim/world/world.h"

// Changes to the state of carried units. Each acts on one unit, which is split off its stack if
// need be; but a set of thrown weapons changes as one.
namespace satchel::sim {

// Raises the level by one. If `paid`, it costs the energy that the item asks for. Refuses with
// `no_effect` at the highest level.
void upgrade(World& world, ActorHandle actor, const Entry& target, bool paid);
void degrade(World& world, ActorHandle actor, const Entry& target);
void set_cursed(World& world, ActorHandle actor, const Entry& target, bool cursed);

// Uses an item that has `enhance` on another, and uses it up.
void enhance(World& world, ActorHandle actor, const Entry& used, const Entry& target);

// Makes a new entry of some of a stack's units, with the same state, and returns it.
Entry split(World& world, const Entry& entry, std::int64_t count);
// Moves all of one stack into another that is like it.
void merge(World& world, const Entry& from, const Entry& into);
// Exchanges two entries between their compartments. Both must fit.
void swap_entries(World& world, const Entry& first, const Entry& second);

}  // namespace satchel::sim
