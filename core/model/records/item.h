#pragma once

#include "base/reflect/fields.h"
#include "base/reflect/free_value.h"
#include "model/records/domains.h"
#include "model/records/item_parts.h"

namespace satchel {

struct Validation;

enum class TerrainEdit : std::uint8_t { none, dig, raise, flatten, smooth };

constexpr auto names_of(TerrainEdit /*tag*/) {
  return std::to_array<std::string_view>({"none", "dig", "raise", "flatten", "smooth"});
}

// What a tool does where it lands.
struct Cast {
  std::string kind = "fire";
  double amount = 12;
  double radius = 1.5;
  double range = 20;
  double cooldown = 0.6;
  std::optional<std::string> ammo;
  std::optional<std::string> effect;
  std::optional<std::string> sound;
  std::optional<std::string> fluid;
  double fluid_volume = 0;
  TerrainEdit terrain = TerrainEdit::none;
  double terrain_depth = 0.5;
  double smoke = 0;

  static void describe(Fields<Cast>& fields);
};

struct Magnet {
  double radius = 4;
  double speed = 6;
  double collect = 0.4;

  static void describe(Fields<Magnet>& fields);
};

struct Buff {
  double seconds = 0;
  Map<double> multiply;
  std::optional<Magnet> magnet;
  bool shield = false;

  static void describe(Fields<Buff>& fields);
};

struct Assets {
  std::optional<std::string> image;
  std::optional<std::string> model;
  std::optional<std::string> sound;
  double hover = 0;
  double bob = 0;
  std::optional<std::string> glow;

  static void describe(Fields<Assets>& fields);
};

// An item has no type. What it does depends on which of its parts are set, and any of them can be
// combined.
struct Item {
  static constexpr const Domain& kDomain = kItems;

  std::string id;
  std::string name;
  std::string description;
  std::string category = "Materials";
  std::int64_t stack = 99;
  std::int64_t value = 0;
  std::string icon = "package";
  std::optional<std::string> color;
  double heal = 0;
  std::vector<std::string> cures;
  bool consumed = false;
  std::optional<std::string> slot;
  Map<double> resist;
  std::vector<std::string> immune;
  Map<FreeValue> properties;
  std::optional<Cast> cast;
  std::optional<std::string> currency;
  bool charm = false;
  Map<double> bonus;
  std::optional<Buff> buff;
  std::optional<std::string> respawn_class;
  std::optional<Assets> assets;
  double overheal = 0;
  std::optional<Armor> armor;
  std::optional<Pouch> bag;
  bool unidentified = false;
  std::optional<std::string> disguise;
  std::optional<Upgrade> upgrade;
  std::optional<Charges> charges;
  std::optional<Thrown> thrown;
  std::optional<Growth> growth;
  std::optional<Enhance> enhance;
  Map<double> bonus_per_level;
  Map<double> multiply;
  Map<double> adjusts;
  std::optional<Scrap> scrap;
  std::optional<Action> default_action;

  // A property as an amount to sum: 0 if absent, nothing if it is not a number from 0 up.
  std::optional<Decimal> amount_of(std::string_view property) const;

  std::string why_not_summable(const std::string& property) const;

  // It also gives an item with no name its id for one.
  void validate(const Validation& rules, const Path& path);
  static void describe(Fields<Item>& fields);
};

// Ready-made items to start from, by id.
const Map<Item>& presets();

}  // namespace satchel
