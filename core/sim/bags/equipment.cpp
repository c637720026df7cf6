#include "sim/bags/equipment.h"

#include <fmt/format.h>

#include "base/text/text.h"
#include "sim/bags/moves.h"
#include "sim/bags/use.h"
#include "sim/combat/damage.h"
#include "sim/combat/effects.h"

namespace satchel::sim {
namespace {

void announce_worn(World& world, EventType type, ActorHandle actor, const Entry& entry) {
  const ItemDef& item = world[entry.item];
  world.emit({.type = type,
              .actor = world[actor].name,
              .item = item.id,
              .slot = item.slot && !item.charm ? std::string_view(*item.slot) : ""});
}

void put_on(World& world, ActorHandle actor, const Entry& entry) {
  world.edit(entry.bag).set_worn(entry, true);
  world.edit(entry.bag).instance_of(entry).curse_known = true;
  announce_worn(world, EventType::itemEquipped, actor, entry);
  for (const std::string& status : world[entry.item].immune) end_status(world, {actor}, status);
}

void take_off(World& world, ActorHandle actor, const Entry& entry) {
  if (entry.instance.cursed) {
    throw Error(ErrorCode::cursed,
                fmt::format("{} is cursed, and will not come off", quote(world[entry.item].id)));
  }
  world.edit(entry.bag).set_worn(entry, false);
  announce_worn(world, EventType::itemUnequipped, actor, entry);
}

void drop_if_no_room(World& world, ActorHandle actor, const Entry& entry) {
  if (!world.rules().worn_take_room && is_over_capacity(world, world[entry.bag]))
    drop(world, actor, move_of(entry, entry.count, Cause::drop));
}

}  // namespace

std::optional<Entry> worn_in(const World& world, ActorHandle actor, std::string_view slot) {
  for (const Entry& entry : worn_by(world, actor)) {
    if (!world[entry.item].charm && world[entry.item].slot == slot) return entry;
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
  const std::optional<Entry> displaced =
      item.charm ? std::nullopt : worn_in(world, actor, *item.slot);
  if (displaced) take_off(world, actor, *displaced);
  put_on(world, actor, entry);
  if (displaced) drop_if_no_room(world, actor, *displaced);
  refresh_stats(world, actor);
  world.spend(&TurnCosts::equip);
}

void unequip(World& world, ActorHandle actor, const Entry& entry) {
  if (!entry.worn) return;
  take_off(world, actor, entry);
  drop_if_no_room(world, actor, entry);
  refresh_stats(world, actor);
  world.spend(&TurnCosts::unequip);
}

void wear_new_charms(World& world, ActorHandle actor, ItemHandle charm, std::int64_t first_entry) {
  for (const Entry& entry : entries_of(world, world[actor].bag, charm)) {
    if (entry.id >= first_entry) put_on(world, actor, entry);
  }
  refresh_stats(world, actor);
}

void note_parted_with(World& world, ActorHandle actor, std::span<const Entry> parts) {
  std::vector<Entry> no_longer_worn;
  for (const Entry& part : parts) {
    if (part.worn &&
        !std::ranges::binary_search(world[part.bag].entries_of(part.item), part.id, {}, &Entry::id))
      no_longer_worn.push_back(part);
    if (!part.instance.inner) continue;
    for (const Entry& inside : entries_in(world, part.instance.inner, &Entry::worn)) {
      world.edit(inside.bag).set_worn(inside, false);
      no_longer_worn.push_back(inside);
    }
  }
  for (const Entry& entry : no_longer_worn)
    announce_worn(world, EventType::itemUnequipped, actor, entry);
  if (!no_longer_worn.empty()) refresh_stats(world, actor);
}

}  // namespace satchel::sim
