#include "base/json/json.h"
#include "model/records/item.h"

namespace satchel {
namespace {

constexpr std::string_view kPresets = R"([
{"id": "apple", "name": "Apple", "description": "Crisp, and a little restorative.",
 "category": "Food", "value": 2, "icon": "apple", "color": "#d9453b", "heal": 10,
 "consumed": true},
{"id": "potion", "name": "Health potion", "description": "Closes wounds in one swallow.",
 "category": "Potions", "value": 25, "icon": "flask", "color": "#e0457b", "heal": 50,
 "consumed": true},
{"id": "antidote", "name": "Antidote", "description": "Ends every ailment.",
 "category": "Potions", "value": 15, "icon": "test-tube", "color": "#4fae5c",
 "cures": ["burning", "wet", "shocked", "chilled"], "consumed": true},
{"id": "wood", "name": "Wood", "description": "Dry and ready to build with.",
 "value": 1, "icon": "log", "color": "#9a6b3f"},
{"id": "gem", "name": "Gem", "description": "Any trader will want it.",
 "value": 100, "icon": "diamond", "color": "#3fb8d9"},
{"id": "key", "name": "Key", "description": "Fits one lock, somewhere.",
 "category": "Keys", "icon": "key", "color": "#d9b23f"},
{"id": "flame_tunic", "name": "Flame tunic", "description": "Will not catch fire.",
 "category": "Armor", "stack": 1, "value": 120, "icon": "t-shirt", "color": "#d9632b",
 "slot": "body", "resist": {"fire": 0.25}, "immune": ["burning"]},
{"id": "rubber_cloak", "name": "Rubber cloak", "description": "Sheds rain and lightning alike.",
 "category": "Armor", "stack": 1, "value": 110, "icon": "hoodie", "color": "#d9cf3f",
 "slot": "body", "resist": {"electric": 0.25}, "immune": ["shocked", "wet"]},
{"id": "snow_boots", "name": "Snow boots", "description": "Fur-lined against the cold.",
 "category": "Armor", "stack": 1, "value": 80, "icon": "boot", "color": "#bcd9ee",
 "slot": "legs", "resist": {"ice": 0.5}, "immune": ["chilled"]},
{"id": "iron_helm", "name": "Iron helm", "description": "Turns blades and softens blows.",
 "category": "Armor", "stack": 1, "value": 60, "icon": "hard-hat", "color": "#8d949c",
 "slot": "head", "resist": {"physical": 0.8, "blunt": 0.6}},
{"id": "fire_rod", "name": "Fire rod", "description": "Throws a ball of flame.",
 "category": "Weapons", "stack": 1, "value": 200, "icon": "fire", "color": "#f0592b",
 "slot": "weapon", "cast": {"amount": 20, "radius": 2, "effect": "flames", "sound": "whoosh"}},
{"id": "torch", "name": "Torch", "description": "Lights whatever it touches.",
 "category": "Weapons", "value": 5, "icon": "flame", "color": "#f0a02b",
 "slot": "weapon", "cast": {"amount": 4, "radius": 0.8, "range": 2, "effect": "embers"}},
{"id": "ice_rod", "name": "Ice rod", "description": "Chills all around its mark.",
 "category": "Weapons", "stack": 1, "value": 200, "icon": "snowflake", "color": "#7fd0f0",
 "slot": "weapon", "cast": {"kind": "ice", "amount": 14, "radius": 2, "effect": "frost"}},
{"id": "storm_rod", "name": "Storm rod", "description": "Calls down a bolt.",
 "category": "Weapons", "stack": 1, "value": 260, "icon": "lightning", "color": "#b48cf0",
 "slot": "weapon", "cast": {"kind": "electric", "amount": 25, "range": 30, "cooldown": 1.2,
                            "effect": "bolt", "sound": "thunder"}},
{"id": "water_flask", "name": "Water flask", "description": "Puts fires out.",
 "category": "Weapons", "value": 8, "icon": "drop", "color": "#3f8fd9",
 "slot": "weapon", "cast": {"kind": "water", "amount": 0, "radius": 2, "range": 10,
                            "fluid": "water", "fluid_volume": 0.5, "sound": "splash"}},
{"id": "oil_flask", "name": "Oil flask", "description": "Leaves a slick that burns.",
 "category": "Weapons", "value": 12, "icon": "drop-half", "color": "#4a3b2a",
 "slot": "weapon", "cast": {"kind": "physical", "amount": 0, "range": 10,
                            "fluid": "oil", "fluid_volume": 0.5, "sound": "splash"}},
{"id": "shovel", "name": "Shovel", "description": "Digs a hole at your feet.",
 "category": "Weapons", "stack": 1, "value": 20, "icon": "shovel", "color": "#8d7b66",
 "slot": "weapon", "cast": {"kind": "blunt", "amount": 0, "radius": 1, "range": 3,
                            "terrain": "dig"}},
{"id": "earth_staff", "name": "Earth staff", "description": "Heaves the ground upward.",
 "category": "Weapons", "stack": 1, "value": 240, "icon": "mountains", "color": "#7a9a4a",
 "slot": "weapon", "cast": {"kind": "blunt", "amount": 0, "radius": 2, "cooldown": 1,
                            "terrain": "raise", "terrain_depth": 1}},
{"id": "leveller", "name": "Leveller", "description": "Makes rough ground flat.",
 "category": "Weapons", "stack": 1, "value": 90, "icon": "ruler", "color": "#a8a8a8",
 "slot": "weapon", "cast": {"kind": "blunt", "amount": 0, "radius": 3, "range": 10,
                            "terrain": "flatten", "terrain_depth": 2}},
{"id": "smoke_bomb", "name": "Smoke bomb", "description": "Bursts into a thick cloud.",
 "category": "Weapons", "value": 30, "icon": "cloud", "color": "#77777f",
 "slot": "weapon", "cast": {"kind": "physical", "amount": 0, "range": 15, "cooldown": 2,
                            "smoke": 6, "sound": "pop"}},
{"id": "gold", "name": "Gold", "description": "Accepted everywhere.",
 "stack": 1000000000, "value": 1, "icon": "coins", "color": "#e8c33a", "currency": "gold"},
{"id": "magnet_potion", "name": "Magnet Potion", "description": "Draws in nearby loot.",
 "category": "Potions", "value": 20, "icon": "magnet", "color": "#c2453b", "consumed": true,
 "buff": {"seconds": 10, "magnet": {"radius": 4, "speed": 6, "collect": 0.4}}},
{"id": "strength_charm", "name": "Strength Charm", "description": "Its wearer hits harder.",
 "category": "Accessories", "value": 30, "icon": "barbell", "color": "#c2703b", "charm": true,
 "bonus": {"attack": 10}}
])";

Map<Item> read_presets() {
  const Document document = parse_json(std::string(kPresets));
  Map<Item> by_id;
  for (const Item& item : decode<std::vector<Item>>(document.root())) by_id[item.id] = item;
  return by_id;
}

}  // namespace

const Map<Item>& presets() {
  static const Map<Item> all = read_presets();
  return all;
}

}  // namespace satchel
