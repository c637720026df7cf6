#pragma once

#include <array>
#include <map>
#include <memory>
#include <set>
#include <tuple>

#include "sim/bags/bag.h"
#include "sim/world/journaled.h"

// Everything that changes during play, as plain values.
namespace satchel::sim {

struct StaticObject;

using ActorHandle = Handle<Actor>;
using StaticObjectHandle = Handle<StaticObject>;
using ObjectHandle = Handle<Object>;  // In the same order as object ids.

inline constexpr std::string_view kPlayerName = "player";
inline constexpr ActorHandle kPlayer{0};
inline constexpr std::string_view kContainerPrefix = "object:";
inline constexpr std::string_view kPouchPrefix = "bag:";

// The health and statuses of an actor, or of an object that can be hit.
struct Vitals {
  struct Status {
    Tick ends = 0;  // 0 while it is off.
    Tick next_damage = kNever;
  };

  double health = 0;
  std::array<Status, kStatuses.size()> statuses;
};

// A buff or a cooldown.
struct TimedItem {
  ItemHandle item;
  Tick ends = 0;
};

// Values that every tick needs and that are costly to work out from an actor's stats and items.
// refresh_stats keeps them up to date.
struct Derived {
  double step = 0;      // Distance in one tick.
  double recharge = 0;  // How fast its items recharge; 0 if none is missing a charge.
  double max_health = 0;
  double max_armor = 0;
  double markup = 1;
};

struct Actor {
  std::string_view name;
  BagHandle bag;
  Vitals vitals;
  double armor = 0;
  Derived derived;
  std::vector<std::int64_t> balances;  // By currency handle; missing ones are 0.
  Map<double> base_stats;  // Only the stats that were set in play. The rules give the others.
  std::vector<TimedItem> buffs;
  std::vector<TimedItem> cooldowns;

  Vec3 position;
  Vec3 facing{1, 0, 0};
  std::optional<Vec3> aim;
  std::shared_ptr<const std::vector<Vec3>> path;  // Null when standing.
  std::size_t next_waypoint = 0;
  std::vector<ObjectHandle> overlaps;  // Pickups in reach, first overlapped first.

  std::vector<ItemHandle> quick_slots;
  std::int64_t selected_slot = 0;
  bool inventory_open = false;
  std::int64_t page = 0;
  BagHandle open_bag;
  std::string open_title;
  ObjectHandle talking_to;
  std::int64_t next_line = 0;

  bool is_alive() const { return vitals.health > 0; }
  std::int64_t balance(CurrencyHandle currency) const {
    return currency.index() < balances.size() ? balances[currency.index()] : 0;
  }
  void set_balance(CurrencyHandle currency, std::int64_t total) {
    if (balances.size() <= currency.index()) balances.resize(currency.index() + 1);
    balances[currency.index()] = total;
  }
};

// Anything in a scene. There can be a million, so this holds only what a pickup needs. An object
// that is more than a pickup has the rest in a StaticObject.
struct Object {
  Vec3 position;
  Size size;
  Pile pile;  // No item unless it is a pickup.
  std::int64_t id = 0;
  Tick due = kNever;  // When it comes back or, if it was dropped, expires.
  SceneHandle scene;
  TextHandle prompt;
  StaticObjectHandle static_object;
  std::int32_t taken_in_round = 0;
  bool active = true;
  bool airborne = false;
};

// A tossed pickup that is still in the air.
struct Flight {
  ObjectHandle object;
  Vec3 velocity;
  double floor = 0;
};

// The further state of an object that never moves: a wall, door, container, shop, NPC, exit or
// spawn point, or anything that can be hit.
struct StaticObject {
  std::shared_ptr<const SceneObject> parts;
  ObjectHandle object;
  BagHandle bag;
  Vitals vitals;
  bool open = false;

  bool is_solid() const { return parts->door ? !open : parts->solid; }
};

struct Puddle {
  std::string scene;
  std::string fluid;
  Vec3 position;
  double volume = 0;

  static void describe(Fields<Puddle>& fields);
};

struct Cloud {
  std::string scene;
  Vec3 position;
  double diameter = 0;
  Tick ends = 0;

  static void describe(Fields<Cloud>& fields);
};

// What tools have left behind.
struct Surroundings {
  Map<Map<double>> heights;  // By scene, then by cell: "3,-1". Level ground is left out.
  std::vector<Puddle> puddles;
  std::vector<Cloud> clouds;

  static void describe(Fields<Surroundings>& fields);
};

struct ScriptTimer {
  Tick due = 0;
  std::string script;
  std::string function;
  std::string argument;  // As JSON.
  std::string actor;

  static void describe(Fields<ScriptTimer>& fields);
};

// The state of the scripts and of the random streams.
struct Memory {
  std::string script_state;         // As JSON; empty until a hook has run.
  std::vector<ScriptTimer> timers;  // In the order they will run.
  Map<std::int64_t> draws;          // How many numbers each random stream has given.

  static void describe(Fields<Memory>& fields);
};

// What the actors have discovered or used up so far. They all share it.
struct Progress {
  std::int64_t round = 1;
  std::int64_t serial = 0;  // The last number given to a pouch or a set.
  // The current level of each set of thrown weapons. A unit of a lower level is a stray; see
  // combat/throwing.h.
  Map<std::int64_t> set_levels;
  Map<std::string> labels;  // This and the next three are by item id.
  Map<std::int64_t> known;
  Map<std::int64_t> seen;
  Map<std::int64_t> uses;
  std::vector<std::string> badges;
  Map<std::vector<std::int64_t>> decks;  // The weights left, by loot table.

  static void describe(Fields<Progress>& fields);
};

// Why items or money entered or left the world. These are the headings of the ledger.
enum class Cause : std::uint8_t {
  start,
  give,
  take,
  pickup,
  drop,
  use,
  buy,
  sell,
  transfer,
  door,
  ammo,
  loot,
  respawn,
  bank,
  expire,
  waste,
  wear,
  stray,
  upgrade,
  craft,
  scrap,
};

constexpr auto names_of(Cause /*tag*/) {
  return std::to_array<std::string_view>({"start",   "give",  "take",     "pickup", "drop", "use",
                                          "buy",     "sell",  "transfer", "door",   "ammo", "loot",
                                          "respawn", "bank",  "expire",   "waste",  "wear", "stray",
                                          "upgrade", "craft", "scrap"});
}

// The ledger's totals for one item or one currency, by cause. They are unsigned so that a total may
// wrap round past 64 bits and the line still balances.
struct LedgerLine {
  std::array<std::uint64_t, kNamesOf<Cause>.size()> sources{};
  std::array<std::uint64_t, kNamesOf<Cause>.size()> sinks{};
};

// A reminder to look at something on a given tick. The thing itself records what is due, so an
// alarm that is no longer needed does no harm and need not be cancelled.
struct Alarm {
  enum class For : std::uint8_t { actor, static_object, pickup, clouds, scripts };

  Tick due = 0;
  For what = For::actor;
  std::size_t index = 0;

  // Alarms that are due on the same tick are answered in this order. It decides the order of
  // events, so changing it would break recordings.
  constexpr int turn() const {
    switch (what) {
      case For::actor:
        return 0;
      case For::static_object:
        return 1;
      case For::pickup:
        return 2;
      case For::clouds:
        return 3;
      case For::scripts:
        break;
    }
    return 4;
  }

  bool operator<(const Alarm& other) const {
    return std::tuple(due, turn(), index) < std::tuple(other.due, other.turn(), other.index);
  }
};

struct State {
  std::int64_t seed = 0;
  Tick tick = 0;
  SceneHandle scene;
  Journaled<Actor> actors;
  Journaled<Bag> bags;
  Journaled<Object> objects;
  Journaled<StaticObject> static_objects;
  Journaled<LedgerLine> item_ledger;   // By item handle.
  Journaled<LedgerLine> money_ledger;  // By currency handle.
  JournaledValue<Surroundings> surroundings;
  JournaledValue<Memory> memory;
  JournaledValue<Progress> progress;
  JournaledValue<std::vector<Flight>> flights;
  std::set<Alarm> alarms;
};

}  // namespace satchel::sim
