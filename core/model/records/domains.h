#pragma once

#include <array>
#include <string_view>

#include "base/reflect/type.h"

// The names that a project's records go by and refer to. Tags are stored, so they never change.
namespace satchel {

inline constexpr Domain kSettings{'#', "setting"};
inline constexpr Domain kItems{'i', "item"};
inline constexpr Domain kLootTables{'l', "loot table"};
inline constexpr Domain kObjects{'o', "object"};
inline constexpr Domain kProperties{'p', "property"};
inline constexpr Domain kRecipes{'r', "recipe"};
inline constexpr Domain kScenes{'e', "scene", 128, true};
inline constexpr Domain kWaivers{'w', "waiver"};
inline constexpr Domain kScripts{'x', "script"};

// Every kind that is defined at run time has this tag. Its keys also hold its noun, which tells it
// from the others.
inline constexpr char kRuntimeTag = 't';
// Notes about the content: see provenance.h.
inline constexpr Domain kSources{'@', "source"};
inline constexpr Domain kOriginals{'~', "original"};
inline constexpr Domain kImports{'!', "import"};

// Listed in the inventory settings.
inline constexpr Domain kCategories{'c', "category", 32};
inline constexpr Domain kSlots{'s', "slot", 32};

inline constexpr Domain kCurrencies{'$', "currency", 32, true};
inline constexpr Domain kDisguises{'d', "disguise", 128, true};
inline constexpr Domain kObjectNames{'n', "object name", 128, true};
inline constexpr Domain kUniqueValues{'u', "unique value", SIZE_MAX, true};

// The balance that shops charge, and that has events of its own.
inline constexpr std::string_view kGold = "gold";
// The balance that recipes and upgrades charge.
inline constexpr std::string_view kEnergy = "energy";

// The rules whose values an item can change for whoever carries it.
inline constexpr auto kAdjustableRules =
    std::to_array<std::string_view>({"player.health", "armor.max", "shop.markup"});

inline constexpr auto kStatuses =
    std::to_array<std::string_view>({"burning", "wet", "shocked", "chilled"});
inline constexpr auto kDamageKinds = std::to_array<std::string_view>(
    {"physical", "blunt", "explosive", "fire", "electric", "ice", "water"});

inline constexpr std::size_t kMaxNameLength = 128;
inline constexpr std::size_t kMaxBatch = 1'000'000;
inline constexpr double kMaxCount = 1e9;
inline constexpr double kMaxAmount = 1e9;   // Health, damage, stats and multipliers.
inline constexpr double kMaxSeconds = 1e7;  // Over a hundred days.
inline constexpr double kMaxLength = 1e6;   // Sizes and reaches.

}  // namespace satchel
