#include "model/records/rules.h"

namespace satchel {
namespace {

Map<Appearance> default_appearances() {
  return {{"potion",
           {"{label} potion",
            {"cloudy", "copper", "fizzing", "inky", "milky", "mossy", "oily", "pearly", "rosy",
             "smoky", "tawny", "violet"},
            30}},
          {"scroll",
           {"scroll marked {label}",
            {"ABRETH", "CULVO", "DRENN", "ESKAR", "FOLM", "GHAZU", "HIRREL", "JOTHE", "KREVIS",
             "LUMOR", "NYSSK", "OVRAN"},
            30}}};
}

}  // namespace

void PickupRules::describe(Fields<PickupRules>& fields) {
  fields.add("trigger", &PickupRules::trigger, "Whether a pickup needs a key or only contact");
  fields.add("reach", &PickupRules::reach, "What counts as overlapping a pickup");
  fields.add("order", &PickupRules::order, "Which of several overlapped pickups comes first");
  fields.add("overflow", &PickupRules::overflow,
             "Leave what does not fit, take only whole piles, or waste the rest");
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
  fields.add("mode", &RespawnRules::mode,
             "Collected pickups come back on a timer, next round, or the round after");
  fields.add("seconds", &RespawnRules::seconds, "By the item's respawn class; others stay gone")
      .name(kMaxNameLength)
      .positive(kMaxSeconds);
  fields
      .add("first", &RespawnRules::first,
           "Seconds into a game or round before a class first appears")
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
  fields
      .add("decay", &PlayerRules::decay, "Health above the most that is lost on each whole second")
      .range(0, kMaxAmount);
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
  fields.add("drop", &Rules::drop, "What becomes of dropped items");
  fields.add("armor", &Rules::armor, "How armour works");
  fields.add("turns", &Rules::turns, "What actions cost in time");
  fields.add("worn_take_room", &Rules::worn_take_room,
             "Whether worn items count towards the capacity");
  fields.add("shop", &Rules::shop, "How prices follow from values");
  fields.add("appearances", &Rules::appearances, "What unknown items look like, by their disguise")
      .name(kDisguises.max_length);
  fields.add("catalog", &Rules::catalog, "The record of what has been seen and used");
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
  // Not a braced list: if memory runs out part way through one, GCC 12 destroys members twice.
  Rules rules;
  rules.profile = profile;
  switch (profile) {
    case Profile::adventure:
      break;
    case Profile::arcade:
      rules.pickup.prompt = "Press E — Pick up {name}";
      rules.stacks = Stacks::many;
      rules.quick_slots = 4;
      rules.drop.vanish = {Vanishing::charm, Vanishing::currency};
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
          {{"weapon", 15}, {"ammo", 15}, {"armor", 25}, {"health", 20}, {"mega_health", 60}},
          {{"armor", 15}, {"mega_health", 15}}};
      rules.player.decay = 1;
      rules.drop.toss = Toss();
      rules.drop.expire_seconds = 15;
      break;
    case Profile::roguelike:
      rules.tick_rate = 1;
      rules.pickup = {
          .reach = Reach::cell, .order = PickupOrder::newest, .overflow = Overflow::refuse};
      rules.stacks = Stacks::many;
      rules.quick_slots = 6;
      rules.player.stats["move_speed"] = 1;
      rules.drop.merge = true;
      rules.turns = {1, 1, 1, 1, 1, 1, 1, 0};
      rules.worn_take_room = false;
      rules.shop = {.markup = 5, .appraise = true};
      rules.appearances = default_appearances();
      rules.catalog.enabled = true;
      break;
  }
  return rules;
}

std::string_view inventory_key_of(Profile profile) {
  return profile == Profile::arcade ? "I" : "Tab";
}

}  // namespace satchel
