#include <fmt/format.h>

#include "base/number.h"
#include "base/text.h"
#include "protocol/session.h"
#include "sim/equipment.h"
#include "sim/moves.h"
#include "sim/quick_slots.h"
#include "sim/use.h"

namespace satchel {
namespace {

// A quick slot by number, or an equipment slot by name.
struct Slot {
  std::optional<std::int64_t> quick;
  std::string name;

  bool operator==(const Slot&) const = default;
};

}  // namespace

template <>
struct Codec<Slot> : TransientCodec<Slot> {
  static Outline outline() {
    return {.shape = Shape::custom,
            .label = "slot name or quick slot number",
            .schema = R"({"type": ["integer", "string"]})"};
  }
  static void read(Value in, Slot& out, const Reading& reading) {
    out = in.is_text() ? Slot{{}, std::string(in.text())} : Slot{parse_integer(in.text()), {}};
    if (!out.quick && out.name.empty())
      reading.expected("a slot's name, or a quick slot's number", in);
  }
  static void write(const Slot& slot, const Writing& writing) {
    slot.quick ? writing.json.integer(*slot.quick) : writing.json.text(slot.name);
  }
};

namespace {

// Names something that an actor carries.
struct CarriedParams : ActorParams {
  std::optional<std::string> item;
  std::optional<std::int64_t> entry;
  std::optional<Slot> slot;

  template <class T>
  static void describe(Fields<T>& fields) {
    fields.add("item", &CarriedParams::item, "The item's id");
    fields.add("entry", &CarriedParams::entry, "Or one entry of the bag, as play.state lists them");
    fields.add("slot", &CarriedParams::slot, "A slot; quick slots count from 0");
    ActorParams::describe(fields);
  }

  bool names_quick_slot() const { return slot && slot->quick; }
};

std::optional<sim::Entry> in_slot(const Play& play, const Slot& slot) {
  if (slot.quick) {
    const sim::ItemHandle item = in_quick_slot(play.world, play.actor, *slot.quick);
    return item ? std::optional(owned_entry(play.world, play.actor, item)) : std::nullopt;
  }
  const Project& project = play.world.content().project();
  if (!project.defines(kSlots, slot.name))
    throw error_at(ErrorCode::invalid, "/slot", project.no_such(kSlots, slot.name));
  return worn_in(play.world, play.actor, slot.name);
}

// The entry that the params name. Among entries of one item, it prefers one that is `worn` or not.
sim::Entry carried(const Play& play, const CarriedParams& params, bool worn = false) {
  if (params.item && params.entry)
    throw error_at(ErrorCode::invalid, "/entry", "give an item or an entry, not both");
  if (params.item) return owned_entry(play.world, play.actor, play.item(*params.item), worn);
  if (params.entry) {
    if (const sim::Entry* entry = play.world.bag_of(play.actor).find(*params.entry)) return *entry;
    throw Error(ErrorCode::not_owned,
                fmt::format("{} has no entry {}", quote(params.actor), *params.entry));
  }
  if (!params.slot) throw error_at(ErrorCode::invalid, "/item", "give an item, an entry or a slot");
  if (const auto entry = in_slot(play, *params.slot)) return *entry;
  throw Error(ErrorCode::not_owned, "that slot is empty");
}

PlayResult use(Play& play, const CarriedParams& params) {
  sim::use(play.world, play.actor, carried(play, params));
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
                      params.slot ? *params.slot->quick : quick_slot_for(play, entry.item),
                      entry.item);
    return {};
  }
  if (params.slot && item.slot != params.slot->name) {
    throw error_at(ErrorCode::invalid, "/slot",
                   fmt::format("{} is not worn in {}", quote(item.id), quote(params.slot->name)));
  }
  // One slot holds one, so if one of these is on already there is nothing to do.
  if (params.item && !item.charm) entry = carried(play, params, true);
  sim::equip(play.world, play.actor, entry);
  return {};
}

PlayResult unequip(Play& play, const CarriedParams& params) {
  if (params.names_quick_slot()) {
    unassign_quick_slot(play.world, play.actor, *params.slot->quick);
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

struct DropParams : CarriedParams {
  std::optional<std::int64_t> count;

  static void describe(Fields<DropParams>& fields) {
    fields.add("count", &DropParams::count, "How many; the whole stack if left out").at_least(1);
    CarriedParams::describe(fields);
  }
};

PlayResult drop(Play& play, const DropParams& params) {
  const sim::ItemHandle named = params.item ? play.item(*params.item) : sim::ItemHandle();
  if (named && (params.count || play.world[named].balance)) {
    const std::int64_t held = holding(play.world, play.world[play.actor].bag, named);
    sim::drop(play.world, play.actor, named, params.count.value_or(std::max<std::int64_t>(held, 1)),
              {});
  } else {
    const sim::Entry entry = carried(play, params);
    sim::drop(play.world, play.actor, entry.item, params.count.value_or(entry.count), entry.id);
  }
  return {};
}

}  // namespace

Commands play_equipment_commands() {
  return {
      command<use>("play.use", "Eat, drink or wear something", R"({"item": "herb"})"),
      command<equip>("play.equip", "Wear something, or put a consumable in a quick slot",
                     R"({"item": "torch"})"),
      command<unequip>("play.unequip", "Take something off, or empty a quick slot",
                       R"({"slot": "weapon"})"),
      command<drop>("play.drop", "Put something on the ground", R"({"item": "herb", "count": 1})"),
  };
}

}  // namespace satchel
