#pragma once

#include "base/reflect/fields.h"
#include "model/records/domains.h"
#include "model/records/geometry.h"
#include "model/records/rule_parts.h"

namespace satchel {

enum class Profile : std::uint8_t { adventure, arcade, arena, roguelike };
enum class Trigger : std::uint8_t { interact, touch };
enum class Reach : std::uint8_t { box, cylinder, cell };
enum class PickupOrder : std::uint8_t { first_overlap, lowest_id, newest };
enum class Overflow : std::uint8_t { partial, refuse, waste };
enum class Apply : std::uint8_t { store, instant };
enum class Stacks : std::uint8_t { one, many };
enum class RespawnMode : std::uint8_t { none, timed, round, alternating };

constexpr auto names_of(Profile /*tag*/) {
  return std::to_array<std::string_view>({"adventure", "arcade", "arena", "roguelike"});
}
constexpr auto names_of(Trigger /*tag*/) {
  return std::to_array<std::string_view>({"interact", "touch"});
}
constexpr auto names_of(Reach /*tag*/) {
  return std::to_array<std::string_view>({"box", "cylinder", "cell"});
}
constexpr auto names_of(PickupOrder /*tag*/) {
  return std::to_array<std::string_view>({"first_overlap", "lowest_id", "newest"});
}
constexpr auto names_of(Overflow /*tag*/) {
  return std::to_array<std::string_view>({"partial", "refuse", "waste"});
}
constexpr auto names_of(Apply /*tag*/) {
  return std::to_array<std::string_view>({"store", "instant"});
}
constexpr auto names_of(Stacks /*tag*/) { return std::to_array<std::string_view>({"one", "many"}); }

constexpr auto names_of(RespawnMode /*tag*/) {
  return std::to_array<std::string_view>({"none", "timed", "round", "alternating"});
}

struct PickupRules {
  Trigger trigger = Trigger::interact;
  Reach reach = Reach::box;
  PickupOrder order = PickupOrder::first_overlap;
  Overflow overflow = Overflow::partial;
  Apply apply = Apply::store;
  std::string prompt = "Pick up {name}";
  double radius = 1;
  double above = 1;
  double below = 1;
  std::int64_t per_tick = 0;

  static void describe(Fields<PickupRules>& fields);
};

// The key for each action. An action whose text is empty has no key.
struct KeyRules {
  std::string interact = "E";
  std::string tool = "C";
  std::string next_slot;
  std::string use_slot;
  std::string previous_page;
  std::string next_page;

  static void describe(Fields<KeyRules>& fields);
};

struct RespawnRules {
  RespawnMode mode = RespawnMode::none;
  Map<double> seconds;
  Map<double> first;

  static void describe(Fields<RespawnRules>& fields);
};

struct PlayerRules {
  double health = 100;
  Size size;
  Map<double> stats{{"attack", 10}, {"move_speed", 3}};
  Map<std::int64_t> balances;
  double decay = 0;

  static void describe(Fields<PlayerRules>& fields);
};

struct StatusRule {
  std::vector<std::string> caused_by;
  double seconds = 0;
  std::vector<std::string> ends;
  double damage = 0;
  Map<double> multiply;

  static void describe(Fields<StatusRule>& fields);
};

struct WorldRules {
  double smoke_seconds = 10;
  std::vector<std::string> flammable_fluids{"oil"};

  static void describe(Fields<WorldRules>& fields);
};

// How the game plays. The defaults are the adventure profile; the simulation never reads `profile`.
struct Rules {
  static constexpr const Domain& kDomain = kSettings;
  static constexpr std::string_view kId = "rules";

  Profile profile = Profile::adventure;
  std::int64_t tick_rate = 60;
  PickupRules pickup;
  Stacks stacks = Stacks::one;
  std::int64_t quick_slots = 0;
  KeyRules keys;
  RespawnRules respawn;
  PlayerRules player;
  Map<StatusRule> statuses = default_statuses();
  WorldRules world;
  DropRules drop;
  ArmorRules armor;
  TurnCosts turns;
  bool worn_take_room = true;
  ShopRules shop;
  Map<Appearance> appearances;
  CatalogRules catalog;

  static Rules of(Profile profile);
  static Map<StatusRule> default_statuses();
  static void describe(Fields<Rules>& fields);
};

// The key that opens the inventory under a profile. It is kept in the inventory settings.
std::string_view inventory_key_of(Profile profile);

}  // namespace satchel
