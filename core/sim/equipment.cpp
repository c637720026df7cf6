#include "sim/equipment.h"

#include <fmt/format.h>

#include "base/text.h"
#include "sim/effects.h"

namespace satchel::sim {
namespace {

void announce(World& world, EventType type, ActorHandle actor, const Entry& entry) {
  const ItemDef& item = world[entry.item];
  world.emit({.type = type,
              .actor = world[actor].name,
              .item = item.id,
              .slot = item.slot && !item.charm ? std::string_view(*item.slot) : ""});
}

void set_worn(World& world, ActorHandle actor, const Entry& entry, bool worn) {
  world.edit(world[actor].bag).set_worn(entry, worn);
  announce(world, worn ? EventType::itemEquipped : EventType::itemUnequipped, actor, entry);
}

}  // namespace

Entry owned_entry(const World& world, ActorHandle actor, ItemHandle item, bool worn) {
  const std::span<const Entry> entries = world.bag_of(actor).entries_of(item);
  if (entries.empty()) {
    throw Error(ErrorCode::not_owned,
                fmt::format("{} has no {}", quote(world[actor].name), quote(world[item].id)));
  }
  const auto found = std::ranges::find(entries, worn, &Entry::worn);
  return found == entries.end() ? entries.front() : *found;
}

std::optional<Entry> worn_in(const World& world, ActorHandle actor, std::string_view slot) {
  for (const Entry& entry : world.bag_of(actor).entries()) {
    if (entry.worn && !world[entry.item].charm && world[entry.item].slot == slot) return entry;
  }
  return std::nullopt;
}

void equip(World& world, ActorHandle actor, const Entry& entry) {
  const ItemDef& item = world[entry.item];
  if (!item.is_wearable()) {
    throw Error(
        ErrorCode::invalid,
        fmt::format("{} cannot be worn: it has no slot and is not a charm", quote(item.id)));
  }
  if (entry.worn) return;
  if (const auto displaced = item.charm ? std::nullopt : worn_in(world, actor, *item.slot)) {
    set_worn(world, actor, *displaced, false);
  }
  set_worn(world, actor, entry, true);
  refresh_speed(world, actor);
}

void unequip(World& world, ActorHandle actor, const Entry& entry) {
  if (!entry.worn) return;
  set_worn(world, actor, entry, false);
  refresh_speed(world, actor);
}

void wear_new_charms(World& world, ActorHandle actor, ItemHandle charm, std::int64_t first_entry) {
  for (const Entry& entry : world.bag_of(actor).entries_of(charm)) {
    if (entry.id >= first_entry) set_worn(world, actor, entry, true);
  }
  refresh_speed(world, actor);
}

void note_parted_with(World& world, ActorHandle actor, std::span<const Entry> parts) {
  const std::span<const Entry> kept = world.bag_of(actor).entries_of(parts.front().item);
  bool any = false;
  for (const Entry& part : parts) {
    if (!part.worn || std::ranges::binary_search(kept, part.id, {}, &Entry::id)) continue;
    announce(world, EventType::itemUnequipped, actor, part);
    any = true;
  }
  if (any) refresh_speed(world, actor);
}

}  // namespace satchel::sim
