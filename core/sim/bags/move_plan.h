#pragma once

#include "sim/world/world.h"

// Plans a move of items and money without changing anything. moves.h carries the plan out.
namespace satchel::sim {

// One end of a move. If nothing is set, the units come from or go to outside the world, and the
// ledger records that under the move's cause.
struct Place {
  BagHandle bag;
  ObjectHandle pile;           // As a source: a pickup on the ground.
  std::optional<Vec3> ground;  // As a destination: new pickups here.
};

// What to do when not all of the units can move.
enum class Fit : std::uint8_t {
  all,         // Move all of them, or refuse.
  what_fits,   // Move as many as fit, which may be none.
  regardless,  // Like `all`, but ignore the stack size. A level fills its containers this way.
};

// The money that an actor pays or receives as part of a move. The other side of a payment is always
// outside the world: a shop has no balance of its own.
struct Payment {
  ActorHandle actor;  // Empty if the move has no payment.
  CurrencyHandle currency;
  std::int64_t cost = 0;    // Paid before the items move.
  std::int64_t income = 0;  // Received after they have moved.
  // If set, the actor also receives this much for each unit that moves. It is a function because
  // units of one item can differ in worth, for example by their level.
  std::int64_t (*income_per_unit)(const World& world, const Stack& units) = nullptr;
};

// A request to move units of one item, to make a payment, or to do both at once.
//
// Naming a bag includes the pouches inside it. Units are taken from any of them, and are put first
// into the pouches that accept their category. The exception is a move between two compartments of
// one bag, where each end means only that compartment.
struct Move {
  ItemHandle item;  // Empty, with a count of 0, if only money moves.
  std::int64_t count = 1;
  Cause cause{};  // The heading in the ledger. It has no effect on what the move does.
  Place from;
  Place to;
  Fit fit = Fit::all;
  std::optional<std::int64_t> entry;   // If set, units come only from this entry of the source bag.
  const Instance* instance = nullptr;  // The state of new units, if it is not the item's default.
  Payment
      payment;  // A move that has a cost should use Fit::all, because the cost is not shared out.
  // Whether a consumable that the actor did not own before takes an empty quick slot.
  bool fills_quick_slot = true;
  // Whether pouches draw in items afterwards. That renumbers entries, so a caller that holds
  // entries across several moves turns this off, and calls fill_pouches when it has finished.
  bool fills_pouches = true;
  // Whether a cursed item can be removed while it is worn.
  bool ignores_curse = false;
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
    cost,
    income,
  };

  std::int64_t count = 0;
  Obstacle obstacle = Obstacle::none;
  BagHandle blocker;
  std::vector<std::pair<BagHandle, std::int64_t>> shares;  // Where the units go, in order.

  // A payment is never made in part, so this refuses the move whatever its Fit is.
  bool payment_fails() const { return obstacle == Obstacle::cost || obstacle == Obstacle::income; }
};

Plan plan_move(const World& world, const Move& move);

// Makes the error for a plan that falls short, with the numbers that explain it.
Error explain(const World& world, const Move& move, const Plan& plan);

// Returns the first `count` units that the move would take, as copies of their entries. Units that
// are not worn go before those that are, and newer ones before older.
std::vector<Entry> parts_of(const World& world, const Move& move, std::int64_t count);

// Whether the move is between two compartments of one bag.
bool is_internal(const World& world, const Move& move);
// The most units of the item that one entry may hold.
std::int64_t per_entry(const World& world, const ItemDef& item);
// How many more entries the bag has room for.
std::int64_t free_entries(const World& world, const Bag& bag);
bool is_over_capacity(const World& world, const Bag& bag);
// Whether the pouch lists the item's category, and so gets its units before the bag around it does.
bool takes_first(const World& world, const Bag& pouch, const ItemDef& item);
// The most of the limited property, such as weight, that the bag may hold, if it has a limit.
std::optional<Decimal> limit_of(const World& world, const Bag& bag);
// What one unit adds to that property. For a pouch, this includes its contents.
Decimal unit_load(const World& world, const Entry& part);

}  // namespace satchel::sim
