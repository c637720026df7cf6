#include "sim/save/save.h"

// The declared fields of a save. Ranges guard against a recording that was edited by hand.
namespace satchel::sim {

void SavedBag::describe(Fields<SavedBag>& fields) {
  fields.add("name", &SavedBag::name, "An actor's name, object:ID, or any other").required();
  fields.add("next_entry", &SavedBag::next_entry, "The id of the next new entry")
      .range(1, kMaxSerial);
  fields.add("entries", &SavedBag::entries, "Oldest first");
}

void SavedTimedItem::describe(Fields<SavedTimedItem>& fields) {
  fields.add("item", &SavedTimedItem::item, "The item's id").required().refers_to(kItems);
  fields.add("ends", &SavedTimedItem::ends, "The tick at which it is over").range(0, kMaxSerial);
}

void SavedStatus::describe(Fields<SavedStatus>& fields) {
  fields.add("ends", &SavedStatus::ends, "The tick at which it is over").range(0, kMaxSerial);
  fields.add("next_damage", &SavedStatus::next_damage, "When it next hurts").range(0, kMaxSerial);
}

void SavedVitals::describe(Fields<SavedVitals>& fields) {
  fields.add("health", &SavedVitals::health, "Health left").at_least(0);
  fields.add("statuses", &SavedVitals::statuses, "Running statuses").one_of(kStatuses);
}

void SavedActor::describe(Fields<SavedActor>& fields) {
  fields.add("name", &SavedActor::name, "Also the name of its bag").required();
  fields.add("vitals", &SavedActor::vitals, "Health and statuses");
  fields.add("balances", &SavedActor::balances, "By currency").at_least(0);
  fields.add("base_stats", &SavedActor::base_stats, "Stats set in play")
      .range(-kMaxAmount, kMaxAmount);
  fields.add("buffs", &SavedActor::buffs, "Oldest first");
  fields.add("cooldowns", &SavedActor::cooldowns, "Tools that are not ready");
  fields.add("position", &SavedActor::position, "Its centre");
  fields.add("facing", &SavedActor::facing, "The direction of its last step");
  fields.add("aim", &SavedActor::aim, "Where its tool lands");
  fields.add("path", &SavedActor::path, "Waypoints still ahead");
  fields.add("overlaps", &SavedActor::overlaps, "Pickups in reach, first overlapped first")
      .any_count();
  fields.add("quick_slots", &SavedActor::quick_slots, "The slot of each item")
      .refers_to(kItems)
      .at_least(0);
  fields.add("selected_slot", &SavedActor::selected_slot, "From 0").at_least(0);
  fields.add("inventory_open", &SavedActor::inventory_open, "Whether the screen is open");
  fields.add("page", &SavedActor::page, "Of the inventory, from 0")
      .range(0, Inventory::kMaxCategories);
  fields.add("open_bag", &SavedActor::open_bag, "The container on screen");
  fields.add("open_title", &SavedActor::open_title, "Its title");
  fields.add("talking_to", &SavedActor::talking_to, "The NPC of a running conversation");
  fields.add("next_line", &SavedActor::next_line, "Of that conversation, from 0").at_least(0);
  fields.add("armor", &SavedActor::armor, "Points").at_least(0);
}

void SavedObject::describe(Fields<SavedObject>& fields) {
  fields.add("id", &SavedObject::id, "The object's id").required();
  fields.add("active", &SavedObject::active, "False once collected or defeated");
  fields.add("position", &SavedObject::position, "If it is not where the level puts it");
  fields.add("count", &SavedObject::count, "Units in its pile").at_least(0);
  fields.add("due", &SavedObject::due, "When it comes back, or expires").range(0, kMaxSerial);
  fields.add("open", &SavedObject::open, "Whether it has been opened");
  fields.add("vitals", &SavedObject::vitals, "Health and statuses");
  fields.add("dropped_in", &SavedObject::dropped_in, "The scene, if it was dropped in play");
  fields.add("pile", &SavedObject::pile, "What it is, if it was dropped in play");
  fields.add("placed_item", &SavedObject::placed_item, "What the level had here").refers_to(kItems);
  fields.add("taken_in_round", &SavedObject::taken_in_round, "When it was last emptied")
      .range(0, kMaxCount);
  fields.add("velocity", &SavedObject::velocity, "If it is in the air");
  fields.add("floor", &SavedObject::floor, "The height that it will land at");
}

void Puddle::describe(Fields<Puddle>& fields) {
  fields.add("scene", &Puddle::scene, "The scene it is in");
  fields.add("fluid", &Puddle::fluid, "What was spilled");
  fields.add("position", &Puddle::position, "Its centre");
  fields.add("volume", &Puddle::volume, "Cubic metres, lying 0.1 deep").at_least(0);
}

void Cloud::describe(Fields<Cloud>& fields) {
  fields.add("scene", &Cloud::scene, "The scene it is in");
  fields.add("position", &Cloud::position, "Its centre");
  fields.add("diameter", &Cloud::diameter, "Its size");
  fields.add("ends", &Cloud::ends, "The tick at which it clears").range(0, kMaxSerial);
}

void Surroundings::describe(Fields<Surroundings>& fields) {
  fields.add("heights", &Surroundings::heights, "By scene, then cell").any_count();
  fields.add("puddles", &Surroundings::puddles, "Spilled fluids");
  fields.add("clouds", &Surroundings::clouds, "Smoke");
}

void ScriptTimer::describe(Fields<ScriptTimer>& fields) {
  fields.add("due", &ScriptTimer::due, "The tick at which it runs").range(0, kMaxSerial);
  fields.add("script", &ScriptTimer::script, "The script that set it");
  fields.add("function", &ScriptTimer::function, "The function to call");
  fields.add("argument", &ScriptTimer::argument, "What to pass it").any_length();
  fields.add("actor", &ScriptTimer::actor, "Whom it acts on");
}

void Memory::describe(Fields<Memory>& fields) {
  fields.add("script_state", &Memory::script_state, "The scripts' `state` table").any_length();
  fields.add("timers", &Memory::timers, "Script timers, soonest first");
  fields.add("draws", &Memory::draws, "Numbers drawn from each random stream").range(0, kMaxSerial);
}

void Progress::describe(Fields<Progress>& fields) {
  fields.add("round", &Progress::round, "From 1").range(1, kMaxCount);
  fields.add("serial", &Progress::serial, "The last number given to a pouch or a set")
      .range(0, kMaxSerial);
  fields.add("set_levels", &Progress::set_levels, "The level of each upgraded or sold set");
  fields.add("labels", &Progress::labels, "What each disguised item looks like")
      .refers_to(kItems)
      .any_count();
  fields.add("known", &Progress::known, "Disguised items that are known")
      .refers_to(kItems)
      .any_count();
  fields.add("seen", &Progress::seen, "Items in the catalog").refers_to(kItems).any_count();
  fields.add("uses", &Progress::uses, "Uses of each item")
      .refers_to(kItems)
      .at_least(0)
      .any_count();
  fields.add("badges", &Progress::badges, "In the order they were earned");
  fields.add("decks", &Progress::decks, "The weights left in each deck").range(0, kMaxCount);
}

void SavedGame::describe(Fields<SavedGame>& fields) {
  fields.add("seed", &SavedGame::seed, "Of every random stream");
  fields.add("tick", &SavedGame::tick, "When it was saved").range(0, kMaxSerial);
  fields.add("scene", &SavedGame::scene, "The scene in play").required();
  fields.add("actors", &SavedGame::actors, "In the order they joined");
  fields.add("bags", &SavedGame::bags, "All but containers that are as the level has them")
      .any_count();
  fields.add("objects", &SavedGame::objects, "Those that differ from the level").any_count();
  fields.add("surroundings", &SavedGame::surroundings, "What tools have left behind");
  fields.add("memory", &SavedGame::memory, "What scripts and chance remember");
  fields.add("progress", &SavedGame::progress, "What has been found out and used up");
}

}  // namespace satchel::sim
