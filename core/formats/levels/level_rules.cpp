#include "formats/levels/level_rules.h"

#include "model/domains.h"

namespace satchel {

void EntityRule::describe(Fields<EntityRule>& fields) {
  fields.add("as", &EntityRule::as, "What it becomes");
  fields.add("item", &EntityRule::item, "The field with a pickup's item, or a container's items");
  fields.add("count", &EntityRule::count, "The field with how many");
  fields.add("key", &EntityRule::key, "The field with the item that opens a door");
  fields.add("to", &EntityRule::to, "The field with the scene that an exit leads to");
  fields.add("locked_with", &EntityRule::locked_with,
             "The key for doors that say only that they are locked");
  fields.add("set", &EntityRule::set, "A patch for the scene object: {door: {consume: true}}");
}

void LevelRules::describe(Fields<LevelRules>& fields) {
  fields.add("file", &LevelRules::file, "Relative to the mapping file; `*` and `**` match several");
  fields
      .add("scene", &LevelRules::scene, "The scene of the file's first level, in place of its name")
      .name(kMaxNameLength);
  fields.add("join", &LevelRules::join, "LDtk levels that touch make one scene");
  fields.add("walls", &LevelRules::walls,
             "Solid layers, or LAYER:VALUE for one value of an IntGrid");
  fields.add("entities", &LevelRules::entities, "By type, or by layer");
  fields.add("items", &LevelRules::items,
             "The item for each name that the level spells differently");
  fields.add("items_from", &LevelRules::items_from, "LDtk enums whose values become items");
}

}  // namespace satchel
