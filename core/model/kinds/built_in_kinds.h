#pragma once

#include "model/kinds/record_kind.h"
#include "model/records/item.h"
#include "model/records/loot_table.h"
#include "model/records/property.h"
#include "model/records/recipe.h"
#include "model/records/scene.h"
#include "model/records/scene_object.h"
#include "model/records/script.h"
#include "model/records/waiver.h"

// The registry of record kinds. A new kind is a struct in model/records, and a row here.
namespace satchel {

// The commands PREFIX.upsert, PREFIX.get and PREFIX.remove, for a kind that needs no others.
struct KindCommands {
  std::string_view prefix;
  std::string_view one;      // What the result of PREFIX.get calls one record.
  std::string_view many;     // And what it calls the list.
  std::string_view example;  // A record as JSON, with its id first.
  std::string_view removal;  // What PREFIX.remove does, if that is more than its name says.
};

template <class T>
struct KindRow {
  KindNames names;
  KindCommands commands;  // Left empty by a kind whose commands are written by hand.
};

// The order is that of an export. It is also the order in which an export is read, so declared
// properties come before the items that must meet them.
template <class Visit>
void for_each_built_in_kind(const Visit& visit) {
  visit(KindRow<Property>{
      {"Declared property", "properties", "Declared properties"},
      {"property", "property", "properties", R"({"id": "weight", "type": "number", "min": 0})",
       "Remove a declaration; the items keep their values"}});
  visit(KindRow<Item>{{"Item", "items", "The item library"}});
  visit(KindRow<LootTable>{
      {"Loot table", "loot", "Loot tables"},
      {"loot", "table", "tables",
       R"({"id": "crab", "nothing": 2, "entries": [{"item": "herb", "weight": 3, "max": 2}]})",
       "Remove a loot table that nothing uses"}});
  visit(KindRow<Recipe>{
      {"Recipe", "recipes", "Recipes"},
      {"recipe", "recipe", "recipes",
       R"({"id": "tonic", "inputs": {"herb": 3}, "outputs": {"potion": 1}, "energy": 2})"}});
  visit(KindRow<Scene>{
      {.title = "Scene", .section = "scenes", .description = "Scenes", .omit_empty_section = true},
      {"scenes", "scene", "scenes", R"({"id": "cellar", "title": "The miller's cellar"})",
       "Remove a scene's record; its objects stay"}});
  visit(KindRow<SceneObject>{{"Scene object", "objects", "The objects of every scene"}});
  visit(KindRow<Script>{{"Script", "scripts", "World scripts"}});
  visit(KindRow<Waiver>{
      {"Waiver", "waivers", "Accepted findings"},
      {"waiver", "waiver", "waivers",
       R"({"id": "later", "rule": "unobtainable", "items": ["herb"], "reason": "Chapter 2"})"}});
}

}  // namespace satchel
