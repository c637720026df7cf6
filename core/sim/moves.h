#pragma once

#include "sim/world.h"

// The one way items change hands. Pickups, magnets, shops, chests, loot and scripts all call it.
namespace satchel::sim {

// One end of a move. With nothing set it is outside the world, and the ledger records the cause.
struct Place {
  BagHandle bag;
  ObjectHandle pile;           // As a source: a pickup on the ground.
  std::optional<Vec3> ground;  // As a destination: new pickups here.
};

enum class Fit : std::uint8_t {
  all,         // Or refuse.
  what_fits,   // Which may be nothing.
  regardless,  // Past the stack size, for what a level puts in its own containers.
};

struct Move {
  ItemHandle item;
  std::int64_t count = 1;
  Cause cause{};
  Place from;
  Place to;
  Fit fit = Fit::all;
  std::optional<std::int64_t> entry;  // Take only from this entry of the source bag.
  Instance instance;                  // Of units that come from outside.
};

// How much of a move can happen, and what stops the rest.
struct Plan {
  enum class Obstacle : std::uint8_t { none, not_owned, stack, capacity, entries, limit, balance };

  std::int64_t count = 0;
  Obstacle obstacle = Obstacle::none;
};

Plan plan_move(const World& world, const Move& move);

// The refusal for a plan that falls short, with the numbers.
Error explain(const World& world, const Move& move, const Plan& plan);

// Applies all of the plan or none, and returns how many units moved.
std::int64_t move_items(World& world, const Move& move);

// Units of each item, by id.
Map<std::int64_t> contents_of(const World& world, BagHandle bag);
// Units of an item in a bag or, for an actor's currency, in the balance.
std::int64_t holding(const World& world, BagHandle bag, ItemHandle item);

}  // namespace satchel::sim
