#pragma once

#include "protocol/sessions/session.h"
#include "sim/bags/move_plan.h"

// How the params of a play command name something that an actor carries.
namespace satchel::protocol {

// A param that takes a number or a name. For a slot, a number is a quick slot and a name is an
// equipment slot. For a target, a number is an entry and a name is an item.
struct NumberOrName {
  std::optional<std::int64_t> number;
  std::string name;

  bool operator==(const NumberOrName&) const = default;
};

struct CarriedParams : ActorParams {
  std::optional<std::string> item;
  std::optional<std::int64_t> entry;
  std::optional<NumberOrName> slot;

  template <class T>
  static void describe(Fields<T>& fields) {
    fields.add("item", &CarriedParams::item, "The item's id");
    fields.add("entry", &CarriedParams::entry, "Or one entry of the bag, as play.state lists them");
    fields.add("slot", &CarriedParams::slot, "A slot's name, or a quick slot's number from 0");
    ActorParams::describe(fields);
  }

  bool names_nothing() const { return !item && !entry && !slot; }
  bool names_quick_slot() const { return slot && slot->number; }
};

// What is in the slot, if anything. Throws `invalid` if there is no such slot.
std::optional<sim::Entry> in_slot(const Play& play, const NumberOrName& slot);

// Finds the entry that the params name. Among the entries of one item, it prefers one whose worn
// state is `worn`.
sim::Entry carried(const Play& play, const CarriedParams& params, bool worn = false);
sim::Entry carried(const Play& play, const NumberOrName& entry_or_item);

// Builds a move out of the actor's bag. If the params name an item, it takes `count` units from any
// of its entries. If they name one entry, it takes from that, by default all of it.
sim::Move outgoing(const Play& play, const CarriedParams& params, std::optional<std::int64_t> count,
                   sim::Cause cause);

}  // namespace satchel::protocol

namespace satchel {

template <>
struct Codec<protocol::NumberOrName> : TransientCodec<protocol::NumberOrName> {
  static Outline outline();
  static void read(Value in, protocol::NumberOrName& out, const Reading& reading);
  static void write(const protocol::NumberOrName& value, const Writing& writing);
};

}  // namespace satchel
