#pragma once

#include "base/reflect/fields.h"
#include "model/records/domains.h"

// The groups of rules for drops, armour, turns, prices and knowledge.
namespace satchel {

enum class Vanishing : std::uint8_t { charm, currency };

constexpr auto names_of(Vanishing /*tag*/) {
  return std::to_array<std::string_view>({"charm", "currency"});
}

struct Toss {
  double speed = 3.75;
  double lift = 5;
  double gravity = 20;
  double bounce = 0.3;

  static void describe(Fields<Toss>& fields);
};

struct DropRules {
  std::vector<Vanishing> vanish{Vanishing::charm};
  std::optional<Toss> toss;
  double expire_seconds = 0;
  bool merge = false;

  static void describe(Fields<DropRules>& fields);
};

struct ArmorRules {
  double max = 100;
  double plate = 25;
  double absorbs = 0.5;

  static void describe(Fields<ArmorRules>& fields);
};

// In ticks.
struct TurnCosts {
  std::int64_t pickup = 0;
  std::int64_t drop = 0;
  std::int64_t toss = 0;
  std::int64_t equip = 0;
  std::int64_t unequip = 0;
  std::int64_t use = 0;
  std::int64_t cast = 0;
  std::int64_t craft = 0;

  static void describe(Fields<TurnCosts>& fields);
};

struct ShopRules {
  double markup = 1;
  std::int64_t depth_step = 5;
  bool appraise = false;
  double enchanted = 1.5;

  static void describe(Fields<ShopRules>& fields);
};

struct Appearance {
  std::string name = "{label}";
  std::vector<std::string> labels;
  std::optional<std::int64_t> value;

  static void describe(Fields<Appearance>& fields);
};

struct Badge {
  std::optional<std::int64_t> seen;
  std::vector<std::string> categories;
  bool each = false;

  static void describe(Fields<Badge>& fields);
};

struct CatalogRules {
  bool enabled = false;
  Map<Badge> badges;

  static void describe(Fields<CatalogRules>& fields);
};

}  // namespace satchel
