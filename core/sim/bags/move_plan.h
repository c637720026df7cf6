#pragma once

#include "sim/world/world.h"

// What a move of items would do. moves.h carries it out.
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

// A bag stands for its pouches too: units come out of any of them, and go first into those that
// take their category. But between two compartments of one bag, each stands only for itself.
struct Move {
  ItemHandle item;
  std::int64_t count = 1;
  Cause cause{};
  Place from;
  Place to;
  Fit fit = Fit::all;
  std::optional<std::int64_t> entry;   // Take only from this entry of the source bag.
  const Instance* instance = nullptr;  // Of units from outside, if not the item's default.
};

// How much of a move can happen, and what stops the rest.
struct Plan {
  enum class Obstacle : std::uint8_t {
    none,
    not_owned,
    cursed,
    not_empty,
    inside_itself,
    category,
    stack,
    carry,
    contents,
    capacity,
    entries,
    limit,
    balance,
  };

  std::int64_t count = 0;
  Obstacle obstacle = Obstacle::none;
  BagHandle blocker;
  std::vector<std::pair<BagHandle, std::int64_t>> shares;  // Where the units go, in order.
};

Plan plan_move(const World& world, const Move& move);

// The refusal for a plan that falls short, with the numbers.
Error explain(const World& world, const Move& move, const Plan& plan);

// The first `count` units that the move would take, as copies of their entries: what is not worn
// before what is, and the newest first.
std::vector<Entry> parts_of(const World& world, const Move& move, std::int64_t count);

bool is_internal(const World& world, const Move& move);
std::int64_t per_entry(const World& world, const ItemDef& item);
// New entries that the bag has room for.
std::int64_t free_entries(const World& world, const Bag& bag);
bool is_over_capacity(const World& world, const Bag& bag);
bool takes_first(const World& world, const Bag& pouch, const ItemDef& item);

}  // namespace satchel::sim
