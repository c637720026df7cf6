#include "protocol/commands/play/carried.h"

#include "base/text/number.h"
#include "sim/bags/equipment.h"
#include "sim/bags/moves.h"
#include "sim/bags/quick_slots.h"

namespace satchel::protocol {

std::optional<sim::Entry> in_slot(const Play& play, const NumberOrName& slot) {
  if (slot.number) {
    const sim::ItemHandle item = in_quick_slot(play.world, play.actor, *slot.number);
    return item ? std::optional(owned_entry(play.world, play.actor, item)) : std::nullopt;
  }
  const Project& project = play.world.content().project();
  if (!project.defines(kSlots, slot.name))
    throw error_at(ErrorCode::invalid, "/slot", project.no_such(kSlots, slot.name));
  return worn_in(play.world, play.actor, slot.name);
}

sim::Entry carried(const Play& play, const CarriedParams& params, bool worn) {
  if (params.item && params.entry)
    throw error_at(ErrorCode::invalid, "/entry", "give an item or an entry, not both");
  if (params.item) return owned_entry(play.world, play.actor, play.item(*params.item), worn);
  if (params.entry) return owned_entry(play.world, play.actor, *params.entry);
  if (!params.slot) throw error_at(ErrorCode::invalid, "/item", "give an item, an entry or a slot");
  if (const auto entry = in_slot(play, *params.slot)) return *entry;
  throw Error(ErrorCode::not_owned, "that slot is empty");
}

sim::Entry carried(const Play& play, const NumberOrName& entry_or_item) {
  if (entry_or_item.number) return owned_entry(play.world, play.actor, *entry_or_item.number);
  return owned_entry(play.world, play.actor, play.world.content().item(entry_or_item.name));
}

sim::Move outgoing(const Play& play, const CarriedParams& params, std::optional<std::int64_t> count,
                   sim::Cause cause) {
  const sim::BagHandle bag = play.world[play.actor].bag;
  const sim::ItemHandle item =
      params.item && !params.entry ? play.item(*params.item) : sim::ItemHandle();
  if (item && (count || play.world[item].balance)) {
    return {item,
            count.value_or(std::max<std::int64_t>(holding(play.world, bag, item), 1)),
            cause,
            {bag}};
  }
  const sim::Entry entry = carried(play, params);
  return move_of(entry, count.value_or(entry.count), cause);
}

}  // namespace satchel::protocol

namespace satchel {

Outline Codec<protocol::NumberOrName>::outline() {
  return {.shape = Shape::custom,
          .label = "integer or text",
          .schema = R"({"type": ["integer", "string"]})"};
}

void Codec<protocol::NumberOrName>::read(Value in, protocol::NumberOrName& out,
                                         const Reading& reading) {
  out = in.is_text() ? protocol::NumberOrName{{}, std::string(in.text())}
                     : protocol::NumberOrName{parse_integer(in.text()), {}};
  if (!out.number && out.name.empty()) reading.expected("a whole number or a name", in);
}

void Codec<protocol::NumberOrName>::write(const protocol::NumberOrName& value,
                                          const Writing& writing) {
  if (value.number) {
    writing.json.integer(*value.number);
  } else {
    writing.json.text(value.name);
  }
}

}  // namespace satchel
