#include <fmt/format.h>

#include "base/text/text.h"
#include "protocol/commands/play/carried.h"
#include "sim/bags/equipment.h"
#include "sim/bags/quick_slots.h"
#include "sim/bags/use.h"
#include "sim/combat/throwing.h"
#include "sim/combat/tools.h"
#include "sim/world/actions.h"

namespace satchel::protocol {
namespace {

struct UseParams : CarriedParams {
  std::optional<NumberOrName> target;

  static void describe(Fields<UseParams>& fields) {
    fields.add("target", &UseParams::target, "The entry or item to use it on, if it has `enhance`");
    CarriedParams::describe(fields);
  }
};

PlayResult use(Play& play, const UseParams& params) {
  const sim::Entry entry = carried(play, params);
  if (params.target) {
    use_on(play.world, play.actor, entry, carried(play, *params.target));
  } else {
    sim::use(play.world, play.actor, entry);
  }
  return {};
}

std::int64_t quick_slot_for(const Play& play, sim::ItemHandle item) {
  if (const auto own = quick_slot_of(play.world, play.actor, item)) return *own;
  if (const auto empty = quick_slot_of(play.world, play.actor, {})) return *empty;
  throw Error(ErrorCode::bag_full, "every quick slot is taken; name the one to replace");
}

PlayResult equip(Play& play, const CarriedParams& params) {
  if (params.slot) in_slot(play, *params.slot);  // A bad slot is reported before anything else.
  sim::Entry entry = carried(play, params);
  const sim::ItemDef& item = play.world[entry.item];
  const bool has_quick_slots = !play.world[play.actor].quick_slots.empty();
  if (params.names_quick_slot() ||
      (!params.slot && item.consumed && !item.is_wearable() && has_quick_slots)) {
    assign_quick_slot(play.world, play.actor,
                      params.slot ? *params.slot->number : quick_slot_for(play, entry.item),
                      entry.item);
    return {};
  }
  if (params.slot && item.slot != params.slot->name) {
    throw error_at(ErrorCode::invalid, "/slot",
                   fmt::format("{} is not worn in {}", quote(item.id), quote(params.slot->name)));
  }
  // A slot holds one item, so if a unit of this item is already worn, choose that one and change
  // nothing.
  if (params.item && !item.charm) entry = carried(play, params, true);
  sim::equip(play.world, play.actor, entry);
  return {};
}

PlayResult unequip(Play& play, const CarriedParams& params) {
  if (params.names_quick_slot()) {
    unassign_quick_slot(play.world, play.actor, *params.slot->number);
    return {};
  }
  const bool by_slot = params.slot && !params.item && !params.entry;
  const auto entry = by_slot ? in_slot(play, *params.slot) : carried(play, params, true);
  if (!entry) return {};
  const auto quick = quick_slot_of(play.world, play.actor, entry->item);
  if (quick && !entry->worn) unassign_quick_slot(play.world, play.actor, *quick);
  sim::unequip(play.world, play.actor, *entry);
  return {};
}

struct CastParams : CarriedParams {
  std::optional<Vec3> aim;

  static void describe(Fields<CastParams>& fields) {
    fields.add("aim", &CastParams::aim,
               "Where a tool lands, now and from now on; just ahead until it is set");
    CarriedParams::describe(fields);
  }
};

PlayResult cast(Play& play, const CastParams& params) {
  const auto tool =
      params.names_nothing() ? worn_tool(play.world, play.actor) : carried(play, params, true);
  if (!tool)
    throw Error(ErrorCode::not_owned, fmt::format("{} wears no tool", quote(params.actor)));
  if (params.aim) play.world.edit(play.actor).aim = params.aim;
  sim::cast(play.world, play.actor, *tool);
  return {};
}

struct DropParams : CarriedParams {
  std::optional<std::int64_t> count;

  static void describe(Fields<DropParams>& fields) {
    fields.add("count", &DropParams::count, "How many; the whole stack if left out").at_least(1);
    CarriedParams::describe(fields);
  }
};

PlayResult drop(Play& play, const DropParams& params) {
  sim::drop(play.world, play.actor, outgoing(play, params, params.count, sim::Cause::drop));
  return {};
}

struct ThrowParams : CarriedParams {
  std::optional<Vec3> to;

  static void describe(Fields<ThrowParams>& fields) {
    fields.add("to", &ThrowParams::to,
               "Where to; the actor's aim if left out, or else one unit ahead");
    CarriedParams::describe(fields);
  }
};

PlayResult throw_one(Play& play, const ThrowParams& params) {
  const sim::Actor& actor = play.world[play.actor];
  throw_item(play.world, play.actor, carried(play, params),
             params.to.value_or(actor.aim.value_or(actor.position + actor.facing)));
  return {};
}

struct ActionsResult : PlayResult {
  std::vector<Action> actions;
  std::optional<Action> usual;

  static void describe(Fields<ActionsResult>& fields) {
    PlayResult::describe(fields);
    fields.add("actions", &ActionsResult::actions, "Each is a play command that would now succeed");
    fields.add("default", &ActionsResult::usual, "The one to offer first, if any");
  }
};

ActionsResult actions(Play& play, const CarriedParams& params) {
  sim::Actions found = actions_of(play.world, play.actor, carried(play, params));
  return {{}, std::move(found.possible), found.usual};
}

}  // namespace

Commands play_equipment_commands() {
  return {
      command<use>("play.use", "Eat, drink or wear something, or use it on something else",
                   R"({"item": "herb"})"),
      command<equip>("play.equip", "Wear something, or put a consumable in a quick slot",
                     R"({"item": "torch"})"),
      command<unequip>("play.unequip", "Take something off, or empty a quick slot",
                       R"({"slot": "weapon"})"),
      command<cast>("play.cast", "Use a tool: the one named, or else the one worn",
                    R"({"aim": [5, 0]})"),
      command<drop>("play.drop", "Put something on the ground", R"({"item": "herb", "count": 1})"),
      command<throw_one>("play.throw", "Throw one unit", R"({"item": "dart", "to": [4, 0]})"),
      command<actions>("play.actions", "List what can be done with something now",
                       R"({"item": "herb"})"),
  };
}

}  // namespace satchel::protocol
