#include <fmt/format.h>

#include "protocol/sessions/session.h"
#include "sim/bags/moves.h"
#include "sim/combat/damage.h"
#include "sim/combat/effects.h"
#include "sim/economy/loot.h"
#include "sim/space/interaction.h"
#include "sim/space/pickups.h"
#include "sim/world/keyboard.h"
#include "sim/world/labels.h"
#include "sim/world/setup.h"

namespace satchel::protocol {
namespace {

PlayResult interact(Play& play, const ActorParams& /*params*/) {
  sim::interact(play.world, play.actor);
  return {};
}

struct KeyParams : ActorParams {
  std::string key;
  std::optional<Vec3> aim;

  static void describe(Fields<KeyParams>& fields) {
    fields.add("key", &KeyParams::key, "Such as E or Tab; an unbound key does nothing")
        .required()
        .name(32);
    fields.add("aim", &KeyParams::aim, "As for play.cast");
    ActorParams::describe(fields);
  }
};

PlayResult key(Play& play, const KeyParams& params) {
  if (params.aim) play.world.edit(play.actor).aim = params.aim;
  press_key(play.world, play.actor, params.key);
  return {};
}

struct DamageParams : ActorParams {
  double amount = 0;
  std::string kind{kDamageKinds[0]};
  std::optional<ObjectRef> object;

  static void describe(Fields<DamageParams>& fields) {
    fields.add("amount", &DamageParams::amount, "Before resistances")
        .required()
        .range(0, kMaxAmount);
    fields.add("kind", &DamageParams::kind, "Decides resistances and statuses")
        .one_of(kDamageKinds);
    fields.add("object", &DamageParams::object, "Hit this object instead of the actor");
    ActorParams::describe(fields);
  }
};

struct DamageResult : PlayResult {
  double lost = 0;

  static void describe(Fields<DamageResult>& fields) {
    PlayResult::describe(fields);
    fields.add("lost", &DamageResult::lost, "Health lost");
  }
};

sim::StaticObjectHandle hittable(const sim::World& world, const ObjectRef& named) {
  const sim::ObjectHandle handle = find_object(world, named, Path("object"));
  const sim::Object& object = world[handle];
  if (!object.static_object || !can_be_hit(world[object.static_object])) {
    throw Error(ErrorCode::no_effect,
                fmt::format("{} has no health, and is not flammable", object_label(world, handle)));
  }
  if (object.scene != world.state().scene) {
    throw Error(ErrorCode::blocked,
                fmt::format("{} is not in the current scene", object_label(world, handle)));
  }
  return object.static_object;
}

DamageResult damage(Play& play, const DamageParams& params) {
  const auto target = params.object
                          ? sim::DamageTarget{.static_object = hittable(play.world, *params.object)}
                          : sim::DamageTarget{.actor = play.actor};
  return {.lost = hit(play.world, target, params.kind, params.amount)};
}

PlayResult dispel(Play& play, const ActorParams& /*params*/) {
  end_buffs(play.world, play.actor, sim::kNever);
  for (const std::string_view status : kStatuses)
    end_status(play.world, {.actor = play.actor}, status);
  return {};
}

struct StatParams : ActorParams {
  std::string stat;
  double value = 0;

  static void describe(Fields<StatParams>& fields) {
    fields.add("stat", &StatParams::stat, "Such as move_speed").required().name(kMaxNameLength);
    fields.add("value", &StatParams::value, "Before bonuses and buffs")
        .required()
        .range(-kMaxAmount, kMaxAmount);
    ActorParams::describe(fields);
  }
};

PlayResult stat(Play& play, const StatParams& params) {
  set_base_stat(play.world, play.actor, params.stat, params.value);
  return {};
}

struct LootParams : ActorParams {
  std::string table;
  std::optional<Vec3> position;

  static void describe(Fields<LootParams>& fields) {
    fields.add("table", &LootParams::table, "The loot table's id").required();
    fields.add("position", &LootParams::position, "Where it falls; by the actor if left out");
    ActorParams::describe(fields);
  }
};

struct LootResult : PlayResult {
  Map<std::int64_t> dropped;

  static void describe(Fields<LootResult>& fields) {
    PlayResult::describe(fields);
    fields.add("dropped", &LootResult::dropped, "Units of each item").refers_to(kItems);
  }
};

LootResult loot(Play& play, const LootParams& params) {
  const auto table = play.world.content().project().get<LootTable>(params.table, Path("table"));
  return {.dropped = drop_loot(play.world, table,
                               params.position.value_or(play.world[play.actor].position))};
}

struct SpawnParams : ActorParams {
  std::string item;
  std::int64_t count = 1;
  std::optional<Vec3> position;
  UnitState state;

  static void describe(Fields<SpawnParams>& fields) {
    fields.add("item", &SpawnParams::item, "The item's id").required();
    fields.add("count", &SpawnParams::count, "How many").range(1, kMaxCount);
    fields.add("position", &SpawnParams::position, "Where; at the actor's feet if left out");
    fields.add("state", &SpawnParams::state, "Its level, curse and so on");
    ActorParams::describe(fields);
  }
};

struct SpawnResult : PlayResult {
  std::int64_t id = 0;

  static void describe(Fields<SpawnResult>& fields) {
    PlayResult::describe(fields);
    fields.add("id", &SpawnResult::id, "Of the new pickup, or the first of them");
  }
};

SpawnResult spawn(Play& play, const SpawnParams& params) {
  if (!play.developer)
    throw Error(ErrorCode::locked,
                R"(play.spawn needs a session that was started with "developer": true)");
  sim::World& world = play.world;
  const sim::ItemHandle item = play.item(params.item);
  const sim::Instance instance = world.content().instance_of(world[item], params.state);
  const std::int64_t id = world.next_object_id();
  move_items(world, {.item = item,
                     .count = params.count,
                     .cause = sim::Cause::give,
                     .to = {.ground = params.position.value_or(world[play.actor].position)},
                     .instance = &instance});
  update_all_overlaps(world);
  return {.id = id};
}

}  // namespace

Commands play_action_commands() {
  return {
      command<interact>("play.interact",
                        "Act on an NPC, else a pickup, door, container or exit in reach"),
      command<key>("play.key", "Press a key", R"({"key": "E"})"),
      command<damage>("play.damage", "Hurt an actor or an object",
                      R"({"amount": 30, "kind": "fire"})"),
      command<dispel>("play.dispel", "End an actor's buffs and statuses"),
      command<stat>("play.stat", "Set an actor's base value of a stat",
                    R"({"stat": "move_speed", "value": 6})"),
      command<loot>("play.loot", "Roll a loot table onto the ground", R"({"table": "crab"})"),
      command<spawn>("play.spawn", "Place a pickup, in a session with developer commands",
                     R"({"item": "herb", "position": [2, 0]})"),
  };
}

}  // namespace satchel::protocol
