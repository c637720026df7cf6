#include "model/records/scene_object.h"

#include <fmt/format.h>

#include "base/text/number.h"
#include "model/kinds/record_kind.h"

namespace satchel {

void Pickup::describe(Fields<Pickup>& fields) {
  fields.add("item", &Pickup::item, "What lies here").required().refers_to(kItems);
  fields.add("count", &Pickup::count, "How many").range(1, kMaxCount);
  fields.add("prompt", &Pickup::prompt, "Replaces the rules' prompt; {name} is the item's name");
  fields.add("state", &Pickup::state, "Its level, curse and so on").omit_default();
}

void Container::describe(Fields<Container>& fields) {
  fields.add("title", &Container::title, "Of its screen; the object's name if empty");
  fields.add("prompt", &Container::prompt, "Shown in reach");
  fields.add("capacity", &Container::capacity, "Different items it holds; 0 for no limit")
      .range(0, 10'000);
  fields.add("items", &Container::items, "What it starts with")
      .refers_to(kItems)
      .range(1, kMaxCount);
}

void Door::describe(Fields<Door>& fields) {
  fields.add("key", &Door::key, "Needed to open it").refers_to(kItems);
  fields.add("consume", &Door::consume, "Opening it uses the key up");
  fields.add("prompt", &Door::prompt, "Shown in reach while it is shut");
}

void Shop::describe(Fields<Shop>& fields) {
  fields.add("prices", &Shop::prices, "Gold for one of each item it sells")
      .refers_to(kItems)
      .at_least(1);
  fields.add("stock", &Shop::stock, "It also sells these, priced by the rules from their value")
      .refers_to(kItems)
      .unique();
  fields.add("depth", &Shop::depth, "How deep in the dungeon it is").range(0, kMaxCount);
}

void Npc::describe(Fields<Npc>& fields) {
  fields.add("prompt", &Npc::prompt, "Shown in reach");
  fields.add("lines", &Npc::lines, "Said one for each press; the conversation runs until the last");
}

void Exit::describe(Fields<Exit>& fields) {
  fields.add("prompt", &Exit::prompt, "Shown in reach");
  fields.add("to", &Exit::to, "The scene it leads to; none for the end of the game")
      .refers_to(kScenes);
}

void SceneObject::describe(Fields<SceneObject>& fields) {
  fields.add("id", &SceneObject::id, "Unique in the project; assigned if left out")
      .range(0, kMaxObjectId);
  fields.add("name", &SceneObject::name, "Serves for the id while no other object has it")
      .refers_to(kObjectNames);
  fields.add("scene", &SceneObject::scene, "The scene it is in").refers_to(kScenes);
  fields.add("position", &SceneObject::position, "Its centre, with z up");
  fields.add("size", &SceneObject::size, "Of its box");
  fields.add("pickup", &SceneObject::pickup, "Items on the ground");
  fields.add("container", &SceneObject::container, "A chest: the bag \"object:ID\"");
  fields.add("door", &SceneObject::door, "Solid until opened");
  fields.add("shop", &SceneObject::shop, "Sells what it prices, and buys anything at its value");
  fields.add("npc", &SceneObject::npc, "Someone to talk to");
  fields.add("exit", &SceneObject::exit, "The way out of the scene");
  fields.add("solid", &SceneObject::solid, "Stops movement");
  fields.add("spawn", &SceneObject::spawn, "Actors start here; otherwise at the origin");
  fields.add("health", &SceneObject::health, "It takes damage, and is defeated at 0")
      .positive(kMaxAmount);
  fields.add("flammable", &SceneObject::flammable, "Fire sets it burning");
  fields.add("loot", &SceneObject::loot, "Dropped when it is defeated").refers_to(kLootTables);
  fields
      .add("unmapped", &SceneObject::unmapped,
           "Its type in a level editor, where that means nothing to Satchel")
      .name(kMaxNameLength)
      .omit_default();
}

ObjectRef ObjectRef::named(std::string_view text) {
  return {parse_integer(text), std::string(text)};
}

Outline Codec<ObjectRef>::outline() {
  return {.shape = Shape::custom,
          .label = "object id or name",
          .schema = R"({"type": ["integer", "string"]})"};
}

void Codec<ObjectRef>::read(Value in, ObjectRef& out, const Reading& reading) {
  out = in.is_text() ? ObjectRef::named(in.text()) : ObjectRef{parse_integer(in.text())};
  if (!out.id && out.name.empty()) reading.expected("an object's id or name", in);
}

void Codec<ObjectRef>::write(const ObjectRef& object, const Writing& writing) {
  if (object.name.empty()) return writing.json.integer(object.id.value_or(0));
  writing.json.text(object.name);
}

void SceneObject::validate(const Validation& rules, const Path& path) const {
  if (id > kMaxObjectId) rules.fail(path, "the highest id is taken; give this object an id");
  if (container && container->capacity != 0 &&
      std::cmp_greater(container->items.size(), container->capacity)) {
    rules.fail(Path(Path(path, "container"), "items"),
               fmt::format("has {} different items, but the capacity is {}",
                           container->items.size(), container->capacity));
  }
}

}  // namespace satchel
