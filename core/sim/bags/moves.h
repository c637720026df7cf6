#pragma once

#include "sim/bags/carrying.h"
#include "sim/bags/move_plan.h"

namespace satchel::sim {

// The only way that items and money change hands: pickups, magnets, shops, chests, loot, recipes
// and scripts all call it. It applies the whole plan or throws before it changes anything, and it
// keeps the ledger. Returns how many units moved.
std::int64_t move_items(World& world, const Move& move);
// Makes a move that has a payment and no items.
void move_money(World& world, const Payment& payment, Cause cause);

// Each pouch draws in what it takes from the bag around it. Moves call this when a pouch is new, or
// has made room.
void fill_pouches(World& world, ActorHandle actor);

// A move of some of one entry, to outside the world unless a place is given.
Move move_of(const Entry& entry, std::int64_t count, Cause cause, const Place& to = {});
// The move for play.take and for scripts, which removes units even if they are cursed and worn.
Move confiscation(ItemHandle item, std::int64_t count, BagHandle bag);

}  // namespace satchel::sim
