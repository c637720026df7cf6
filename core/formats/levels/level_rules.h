#pragma once

#include "base/reflect/free_value.h"
#include "formats/loose_fields.h"

// What a mapping file says about levels.
namespace satchel::formats {

enum class Role : std::uint8_t { pickup, container, door, exit, spawn, wall, npc, ignore };

constexpr auto names_of(Role /*tag*/) {
  return std::to_array<std::string_view>(
      {"pickup", "container", "door", "exit", "spawn", "wall", "npc", "ignore"});
}

// Whether a level is walled in, or a player may walk off its edge.
enum class LevelEdge : std::uint8_t { wall, open };

constexpr auto names_of(LevelEdge /*tag*/) {
  return std::to_array<std::string_view>({"wall", "open"});
}

// How the collision shapes of tiles are used. `add` and `exact` differ only for a tile that is also
// solid for another reason, such as its layer: with `add` it fills its cell, and with `exact` only
// its shapes block.
enum class TileShapes : std::uint8_t { add, exact, ignore };

constexpr auto names_of(TileShapes /*tag*/) {
  return std::to_array<std::string_view>({"add", "exact", "ignore"});
}

struct EntityRule {
  std::optional<Role> as;
  Words item;
  Words count;
  Words key;
  Words to;
  std::optional<std::string> locked_with;
  std::optional<FreeValue> set;
  Words ignore;

  static void describe(Fields<EntityRule>& fields);
};

struct LevelRules {
  std::optional<std::string> file;
  std::optional<std::string> scene;
  bool join = true;
  std::optional<Words> walls;
  Ordered<OrFirstField<EntityRule>> entities;
  Map<std::string> items;
  Words items_from;
  LevelEdge edge = LevelEdge::wall;
  TileShapes tile_shapes = TileShapes::add;
  Words ignore;

  // The rule for a type or a layer, or null.
  const EntityRule* rule_for(std::string_view name) const;
  // Whether the mapping's `walls` lists this name.
  bool lists_as_wall(std::string_view name) const;

  static void describe(Fields<LevelRules>& fields);
};

}  // namespace satchel::formats
