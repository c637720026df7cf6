#include "sim/bags/quick_slots.h"

#include <fmt/format.h>

#include "base/text/text.h"
#include "sim/bags/carrying.h"

namespace satchel::sim {
namespace {

void announce_slot(World& world, ActorHandle actor, ItemHandle item, std::int64_t slot) {
  world.emit({.type = EventType::consumableInventoryChanged,
              .actor = world[actor].name,
              .item = world[item].id,
              .count = holding(world, world[actor].bag, item),
              .change = 0,
              .index = slot});
}

}  // namespace

void fill_quick_slot(World& world, ActorHandle actor, ItemHandle item) {
  if (!world[item].consumed) return;
  if (const auto empty = quick_slot_of(world, actor, {}))
    world.edit(actor).quick_slots[*empty] = item;
}

void clear_quick_slot(World& world, ActorHandle actor, ItemHandle item) {
  if (const auto slot = quick_slot_of(world, actor, item))
    world.edit(actor).quick_slots[*slot] = {};
}

ItemHandle in_quick_slot(const World& world, ActorHandle actor, std::int64_t slot) {
  const std::vector<ItemHandle>& slots = world[actor].quick_slots;
  if (static_cast<std::size_t>(slot) < slots.size()) return slots[slot];
  throw error_at(ErrorCode::invalid, "/slot",
                 fmt::format("there is no quick slot {}: the rules give {}, numbered from 0", slot,
                             slots.size()));
}

std::optional<std::int64_t> quick_slot_of(const World& world, ActorHandle actor, ItemHandle item) {
  const std::vector<ItemHandle>& slots = world[actor].quick_slots;
  const auto found = std::ranges::find(slots, item);
  return found == slots.end() ? std::nullopt : std::optional(found - slots.begin());
}

void assign_quick_slot(World& world, ActorHandle actor, std::int64_t slot, ItemHandle item) {
  const ItemHandle displaced = in_quick_slot(world, actor, slot);
  owned_entry(world, actor, item);
  if (!world[item].consumed) {
    throw Error(ErrorCode::invalid, fmt::format("{} is not a consumable, so it takes no quick slot",
                                                quote(world[item].id)));
  }
  if (const auto old = quick_slot_of(world, actor, item))
    world.edit(actor).quick_slots[*old] = displaced;
  world.edit(actor).quick_slots[slot] = item;
  announce_slot(world, actor, item, slot);
}

void unassign_quick_slot(World& world, ActorHandle actor, std::int64_t slot) {
  const ItemHandle item = in_quick_slot(world, actor, slot);
  if (!item) return;
  world.edit(actor).quick_slots[slot] = {};
  announce_slot(world, actor, item, slot);
}

void select_next_quick_slot(World& world, ActorHandle actor) {
  if (world[actor].quick_slots.empty()) return;
  Actor& self = world.edit(actor);
  self.selected_slot = (self.selected_slot + 1) % std::ssize(self.quick_slots);
  Event event{.type = EventType::selectedConsumableChanged,
              .actor = self.name,
              .index = self.selected_slot};
  if (const ItemHandle item = self.quick_slots[self.selected_slot]) event.item = world[item].id;
  world.emit(event);
}

}  // namespace satchel::sim
