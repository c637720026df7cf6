#pragma once

#include "base/reflect/fields.h"
#include "model/records/domains.h"

// The parts that give an item's units a state of their own, or act on that state.
namespace satchel {

inline constexpr double kMaxLevel = 1000;

// How new units begin, where that is not the item's default.
struct UnitState {
  std::int64_t level = 0;
  bool cursed = false;
  bool identified = false;
  std::optional<std::int64_t> charges;
  std::optional<std::string> enchantment;

  static void describe(Fields<UnitState>& fields);
};

struct Armor {
  double points = 0;
  std::int64_t plates = 0;

  static void describe(Fields<Armor>& fields);
};

struct Pouch {
  std::vector<std::string> categories;
  std::int64_t capacity = 19;
  std::optional<Decimal> limit;
  std::optional<double> recharge_falloff;
  double durability = 1;

  static void describe(Fields<Pouch>& fields);
};

struct Upgrade {
  std::optional<std::int64_t> max;
  std::int64_t energy = 0;
  std::int64_t energy_per_level = 0;
  double uncurse = 1;

  static void describe(Fields<Upgrade>& fields);
};

// One charge takes seconds + extra × falloff^missing − per_missing × missing.
struct Recharge {
  double seconds = 10;
  double extra = 40;
  double falloff = 0.875;
  double per_missing = 0;

  static void describe(Fields<Recharge>& fields);
};

struct Charges {
  std::int64_t max = 2;
  std::int64_t per_level = 1;
  std::optional<std::int64_t> cap;
  std::optional<std::int64_t> start;
  bool refill = false;
  std::optional<Recharge> recharge;

  std::int64_t max_at(std::int64_t level) const;
  static void describe(Fields<Charges>& fields);
};

struct Thrown {
  double damage = 0;
  double damage_per_level = 0;
  double uses = 8;
  double uses_factor = 1.5;
  std::int64_t set = 3;

  static void describe(Fields<Thrown>& fields);
};

struct Growth {
  std::int64_t cap = 10;
  double experience = 10;
  std::int64_t per_level = 50;

  static void describe(Fields<Growth>& fields);
};

enum class Enhancement : std::uint8_t { identify, upgrade, boost, uncurse, enchant };

constexpr auto names_of(Enhancement /*tag*/) {
  return std::to_array<std::string_view>({"identify", "upgrade", "boost", "uncurse", "enchant"});
}

struct Enhance {
  Enhancement does{};
  std::vector<std::string> categories;
  std::optional<std::int64_t> below;
  bool needs_identified = false;
  std::int64_t units_per_level = 0;
  std::optional<std::string> enchantment;

  static void describe(Fields<Enhance>& fields);
};

struct Scrap {
  std::int64_t energy = 0;
  std::optional<std::int64_t> if_known;

  static void describe(Fields<Scrap>& fields);
};

// What can be done with a carried item. Each is also a command: play.use and so on.
enum class Action : std::uint8_t { use, cast, equip, unequip, drop, toss, split, upgrade, scrap };

constexpr auto names_of(Action /*tag*/) {
  return std::to_array<std::string_view>(
      {"use", "cast", "equip", "unequip", "drop", "throw", "split", "upgrade", "scrap"});
}

}  // namespace satchel
