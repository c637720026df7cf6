#pragma once

#include "protocol/sessions/session.h"
#include "sim/bags/move_plan.h"

// How the params of a play command name something that an actor carries.
namespace satchel::protocol {

// By a number or by a name: a quick slot or an equipment slot; an entry or an item.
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

// The entry that is named. Among entries of one item, it prefers one that is `worn`, or is not.
sim::Entry carried(const Play& play, const CarriedParams& params, bool worn = false);
sim::Entry carried(const Play& play, const NumberOrName& entry_or_item);

// A move out of the actor's bag: `count` units of an item from any of its entries, or else units of
// the one entry that is named, by default all of them.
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
