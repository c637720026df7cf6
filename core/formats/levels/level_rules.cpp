#include "formats/levels/level_rules.h"

#include "formats/names.h"
#include "model/records/domains.h"

namespace satchel::formats {

void EntityRule::describe(Fields<EntityRule>& fields) {
  fields.add("as", &EntityRule::as, "What it becomes");
  fields.add("item", &EntityRule::item, "The field with a pickup's item, or a container's items");
  fields.add("count", &EntityRule::count, "The field with how many");
  fields.add("key", &EntityRule::key, "The field with the item that opens a door");
  fields.add("to", &EntityRule::to, "The field with the scene that an exit leads to");
  fields.add("locked_with", &EntityRule::locked_with,
             "The key for doors that say only that they are locked");
  fields.add("set", &EntityRule::set, "A patch for the scene object: {door: {consume: true}}");
  fields.add("ignore", &EntityRule::ignore,
             "Its fields that have no bearing on play; a name may end in `*`");
}

const EntityRule* LevelRules::rule_for(std::string_view name) const {
  if (name.empty() || entities.empty()) return nullptr;
  const auto found = std::ranges::find(entities, squash(name),
                                       [](const auto& rule) { return squash(rule.first); });
  return found == entities.end() ? nullptr : &found->second;
}

bool LevelRules::lists_as_wall(std::string_view name) const {
  return walls && std::ranges::count(*walls, squash(name), squash) != 0;
}

void LevelRules::describe(Fields<LevelRules>& fields) {
  fields.add("file", &LevelRules::file, "Relative to the mapping file; `*` and `**` match several");
  fields
      .add("scene", &LevelRules::scene, "The scene of the file's first level, in place of its name")
      .name(kMaxNameLength);
  fields.add("join", &LevelRules::join,
             "Levels that touch in an LDtk or a Tiled world make one scene");
  fields.add("walls", &LevelRules::walls,
             "Solid layers, or LAYER:VALUE for one value of an IntGrid");
  fields.add("entities", &LevelRules::entities, "By type, or by layer");
  fields.add("items", &LevelRules::items,
             "The item for each name that the level spells differently");
  fields.add("items_from", &LevelRules::items_from, "LDtk enums whose values become items");
  fields.add("edge", &LevelRules::edge, "Whether the edge of a level stops the player");
  fields.add(
      "tile_shapes", &LevelRules::tile_shapes,
      "Whether the collision shapes of tiles add walls, also replace solid cells, or do nothing");
  fields.add("ignore", &LevelRules::ignore,
             "Fields of anything that have no bearing on play; a name may end in `*`");
}

}  // namespace satchel::formats
