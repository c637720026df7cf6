#pragma once

#include "base/free_value.h"
#include "formats/loose_fields.h"

// What a mapping file says about levels.
namespace satchel {

enum class Role : std::uint8_t { pickup, container, door, exit, spawn, wall, npc, ignore };

constexpr auto names_of(Role /*tag*/) {
  return std::to_array<std::string_view>(
      {"pickup", "container", "door", "exit", "spawn", "wall", "npc", "ignore"});
}

struct EntityRule {
  std::optional<Role> as;
  Words item;
  Words count;
  Words key;
  Words to;
  std::optional<std::string> locked_with;
  std::optional<FreeValue> set;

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

  static void describe(Fields<LevelRules>& fields);
};

}  // namespace satchel
