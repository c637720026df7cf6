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

// Moves items from the actor's bag into the pouches that accept their category. move_items calls
// this when a pouch arrives or something leaves one.
void fill_pouches(World& world, ActorHandle actor);

// Builds a move of `count` units of one entry. They leave the world unless `to` is given.
Move move_of(const Entry& entry, std::int64_t count, Cause cause, const Place& to = {});
// The move for play.take and for scripts, which removes units even if they are cursed and worn.
Move confiscation(ItemHandle item, std::int64_t count, BagHandle bag);

}  // namespace satchel::sim
