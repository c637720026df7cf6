#pragma once

#include "sim/world/world.h"

// Questions about a bag together with the pouches inside it.
namespace satchel::sim {

// Visits the pouches, innermost first, and then the bag itself.
template <class Visit>
void for_each_compartment(const World& world, BagHandle bag, const Visit& visit) {
  for (const BagHandle child : world[bag].children) for_each_compartment(world, child, visit);
  visit(world[bag]);
}

// Returns the outermost bag that this one is in, or the bag itself if it is in none.
BagHandle root_of(const World& world, BagHandle bag);
bool is_within(const World& world, BagHandle bag, BagHandle outer);
// The actor who carries it, if any.
ActorHandle carrier_of(const World& world, BagHandle bag);

// Whether the bag holds this item as a balance and not as entries. That is so for a currency in an
// actor's bag.
bool is_balance(const World& world, BagHandle bag, ItemHandle item);
// How many units of the item the bag holds. For a currency in an actor's bag, this is the balance.
std::int64_t holding(const World& world, BagHandle bag, ItemHandle item);
// Units of each item, by id.
Map<std::int64_t> contents_of(const World& world, BagHandle bag);
Decimal load_of(const World& world, BagHandle bag);

// All three list the oldest first.
std::vector<Entry> entries_in(const World& world, BagHandle bag,
                              const std::function<bool(const Entry&)>& wanted = {});
std::vector<Entry> entries_of(const World& world, BagHandle bag, ItemHandle item);
std::vector<Entry> worn_by(const World& world, ActorHandle actor);

// The first finds the oldest entry of an item, preferring one whose worn state is `worn`. The
// second finds an entry by its id. Both throw `not_owned`.
Entry owned_entry(const World& world, ActorHandle actor, ItemHandle item, bool worn = false);
Entry owned_entry(const World& world, ActorHandle actor, std::int64_t id);

}  // namespace satchel::sim
