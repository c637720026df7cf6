#include "model/rules.h"

namespace satchel {

void PickupRules::describe(Fields<PickupRules>& fields) {
  fields.add("trigger", &PickupRules::trigger, "Whether a pickup needs a key or only contact");
  fields.add("reach", &PickupRules::reach, "What counts as overlapping a pickup");
  fields.add("order", &PickupRules::order, "Which of several overlapped pickups comes first");
  fields.add("overflow", &PickupRules::overflow, "Take what fits, or only a whole pile");
  fields.add("apply", &PickupRules::apply, "Store a consumable, or use it at once if it helps");
  fields.add("prompt", &PickupRules::prompt, "{name} is the item's name; empty for no prompt");
  fields.add("radius", &PickupRules::radius, "Of the cylinder, exclusive").positive(kMaxLength);
  fields.add("above", &PickupRules::above, "The cylinder reaches this far up, exclusive")
      .positive(kMaxLength);
  fields.add("below", &PickupRules::below, "The cylinder reaches this far down, exclusive")
      .positive(kMaxLength);
  fields.add("per_tick", &PickupRules::per_tick, "Touch pickups for one actor; 0 for no limit")
      .range(0, kMaxCount);
}

void KeyRules::describe(Fields<KeyRules>& fields) {
  fields.add("interact", &KeyRules::interact, "Talk, pick up, open or leave");
  fields.add("tool", &KeyRules::tool, "Cast the worn tool");
  fields.add("next_slot", &KeyRules::next_slot, "Select the next quick slot");
  fields.add("use_slot", &KeyRules::use_slot, "Use the selected quick slot");
  fields.add("previous_page", &KeyRules::previous_page, "Turn back, while the inventory is open");
  fields.add("next_page", &KeyRules::next_page, "Turn forward, while the inventory is open");
}

void RespawnRules::describe(Fields<RespawnRules>& fields) {
  fields.add("mode", &RespawnRules::mode, "Whether collected pickups come back");
  fields.add("seconds", &RespawnRules::seconds, "By the item's respawn class; others stay gone")
      .name(kMaxNameLength)
      .positive(kMaxSeconds);
}

void PlayerRules::describe(Fields<PlayerRules>& fields) {
  fields.add("health", &PlayerRules::health, "At the start, and at most").positive(kMaxAmount);
  fields.add("size", &PlayerRules::size, "Of an actor's box");
  fields.add("stats", &PlayerRules::stats, "Before bonuses; move_speed is in units a second")
      .name(kMaxNameLength)
      .range(-kMaxAmount, kMaxAmount);
  fields.add("balances", &PlayerRules::balances, "At the start").refers_to(kCurrencies).at_least(0);
}

void StatusRule::describe(Fields<StatusRule>& fields) {
  fields.add("caused_by", &StatusRule::caused_by, "Damage kinds that cause it")
      .one_of(kDamageKinds)
      .unique();
  fields.add("seconds", &StatusRule::seconds, "How long it lasts after the last hit")
      .required()
      .positive(kMaxSeconds);
  fields.add("ends", &StatusRule::ends, "Statuses that it ends and keeps off")
      .one_of(kStatuses)
      .unique();
  fields.add("damage", &StatusRule::damage, "Dealt after each second, as its first damage kind")
      .range(0, kMaxAmount);
  fields.add("multiply", &StatusRule::multiply, "Factor for each stat while it lasts")
      .name(kMaxNameLength)
      .range(0, 1000);
}

void WorldRules::describe(Fields<WorldRules>& fields) {
  fields.add("smoke_seconds", &WorldRules::smoke_seconds, "How long a smoke cloud lasts")
      .positive(kMaxSeconds);
  fields.add("flammable_fluids", &WorldRules::flammable_fluids, "Puddles that fire burns away")
      .name(kMaxNameLength)
      .unique();
}

void Rules::describe(Fields<Rules>& fields) {
  fields.add("profile", &Rules::profile,
             "Where these rules started from; null resets a rule to it");
  fields.add("tick_rate", &Rules::tick_rate, "Ticks a second").range(1, 1000);
  fields.add("pickup", &Rules::pickup, "How pickups are collected");
  fields.add("stacks", &Rules::stacks, "Whether a bag may hold more than one stack of an item");
  fields.add("quick_slots", &Rules::quick_slots, "Slots for consumables").range(0, 64);
  fields.add("keys", &Rules::keys, "What play.key does; empty text unbinds an action");
  fields.add("respawn", &Rules::respawn, "When pickups come back");
  fields.add("player", &Rules::player, "How each actor starts");
  fields.add("statuses", &Rules::statuses, "What causes each status, and what it does")
      .one_of(kStatuses);
  fields.add("world", &Rules::world, "What tools leave behind");
  fields.add("vanish_on_drop", &Rules::vanish_on_drop, "Kinds of item that leave no pickup")
      .unique();
}

Map<StatusRule> Rules::default_statuses() {
  return {
      {"burning", {.caused_by = {"fire"}, .seconds = 5, .damage = 2}},
      {"wet", {.caused_by = {"water"}, .seconds = 10, .ends = {"burning"}}},
      {"shocked", {.caused_by = {"electric"}, .seconds = 1, .multiply = {{"move_speed", 0}}}},
      {"chilled", {.caused_by = {"ice"}, .seconds = 5, .multiply = {{"move_speed", 0.5}}}},
  };
}

Rules Rules::of(Profile profile) {
  Rules rules{.profile = profile};
  switch (profile) {
    case Profile::adventure:
      break;
    case Profile::arcade:
      rules.pickup.prompt = "Press E — Pick up {name}";
      rules.stacks = Stacks::many;
      rules.quick_slots = 4;
      rules.vanish_on_drop = {Vanishing::charm, Vanishing::currency};
      rules.keys = {
          .tool = "", .next_slot = "Tab", .use_slot = "Q", .previous_page = "Q", .next_page = "E"};
      break;
    case Profile::arena:
      rules.tick_rate = 125;
      rules.pickup = {.trigger = Trigger::touch,
                      .reach = Reach::cylinder,
                      .order = PickupOrder::lowest_id,
                      .apply = Apply::instant,
                      .prompt = "",
                      .per_tick = 1};
      rules.respawn = {
          RespawnMode::timed,
          {{"weapon", 15}, {"ammo", 15}, {"armor", 25}, {"health", 20}, {"mega_health", 60}}};
      break;
    case Profile::roguelike:
      rules.tick_rate = 1;
      rules.pickup = {
          .reach = Reach::cell, .order = PickupOrder::newest, .overflow = Overflow::refuse};
      rules.stacks = Stacks::many;
      rules.quick_slots = 6;
      rules.player.stats["move_speed"] = 1;
      break;
  }
  return rules;
}

std::string_view inventory_key_of(Profile profile) {
  return profile == Profile::arcade ? "I" : "Tab";
}

}  // namespace satchel
