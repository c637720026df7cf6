#include "sim/bags/use.h"

#include <fmt/format.h>

#include "base/text/text.h"
#include "sim/bags/equipment.h"
#include "sim/bags/moves.h"
#include "sim/combat/charges.h"
#include "sim/combat/damage.h"
#include "sim/combat/effects.h"
#include "sim/combat/tools.h"
#include "sim/roguelike/instances.h"
#include "sim/roguelike/knowledge.h"
#include "sim/space/ground.h"
#include "sim/space/pickups.h"

namespace satchel::sim {
namespace {

double health_cap(const World& world, ActorHandle actor, const Item& item) {
  return std::max(world[actor].derived.max_health, item.overheal);
}

bool vanishes(const World& world, const ItemDef& item) {
  return std::ranges::any_of(world.rules().drop.vanish, [&](Vanishing kind) {
    return kind == Vanishing::charm ? item.charm : item.currency.has_value();
  });
}

void announce_use(World& world, ActorHandle actor, ItemHandle item) {
  world.emit({.type = EventType::itemUsed, .actor = world[actor].name, .item = world[item].id});
}

void require_help(const World& world, ActorHandle actor, ItemHandle handle) {
  const ItemDef& item = world[handle];
  const bool scripted = world.hooks() != nullptr && world.hooks()->reacts_to(EventType::itemUsed);
  if (!item.consumed && !has_effect(item) && !item.charges && !scripted) {
    throw Error(ErrorCode::no_effect, fmt::format("{} does nothing when used", quote(item.id)));
  }
  // Refusing an unknown potion would say what it is, so that one is drunk whatever it does.
  if (would_help(world, actor, handle) || !is_type_known(world, handle)) return;
  throw Error(ErrorCode::no_effect, fmt::format("{} would not help: {}", quote(item.id),
                                                item.heal > 0 ? "health is full"
                                                : item.armor  ? "armour is full"
                                                              : "there is nothing to cure"));
}

}  // namespace

bool has_effect(const Item& item) {
  return item.heal > 0 || !item.cures.empty() || item.buff || item.armor;
}

bool would_help(const World& world, ActorHandle actor, ItemHandle item) {
  const ItemDef& used = world[item];
  const Actor& self = world[actor];
  return !has_effect(used) || used.buff ||
         (used.heal > 0 && self.vitals.health < health_cap(world, actor, used)) ||
         (used.armor && self.armor < self.derived.max_armor) ||
         std::ranges::any_of(used.cures,
                             [&](const auto& status) { return has_status(self.vitals, status); });
}

void apply_effects(World& world, ActorHandle actor, ItemHandle item) {
  const ItemDef& used = world[item];
  heal(world, actor, used.heal, health_cap(world, actor, used));
  if (used.armor) add_armor(world, actor, *used.armor);
  for (const std::string& status : used.cures) end_status(world, {actor}, status);
  if (used.buff) start_buff(world, actor, item);
  learn_type(world, actor, item);
  count_uses(world, item, 1);
  announce_use(world, actor, item);
}

void require_alive(const World& world, ActorHandle actor) {
  if (world[actor].is_alive()) return;
  throw Error(ErrorCode::blocked, fmt::format("{} has no health left", quote(world[actor].name)));
}

void use(World& world, ActorHandle actor, const Entry& entry) {
  require_alive(world, actor);
  const ItemDef& item = world[entry.item];
  if (item.enhance)
    throw error_at(ErrorCode::invalid, "/target",
                   fmt::format("{} is used on another item; give a target", quote(item.id)));
  if (item.is_wearable() && !item.consumed &&
      (!entry.worn || !(has_effect(item) || item.charges))) {
    equip(world, actor, entry);
    return announce_use(world, actor, entry.item);
  }
  if (item.cast && !item.consumed && !has_effect(item)) return cast(world, actor, entry);

  require_help(world, actor, entry.item);
  require_charge(world, entry);
  if (item.consumed) {
    move_items(world, move_of(entry, 1, Cause::use));
  } else {
    spend_charge(world, actor, entry);
  }
  apply_effects(world, actor, entry.item);
  world.spend(&TurnCosts::use);
}

void use_on(World& world, ActorHandle actor, const Entry& entry, const Entry& target) {
  require_alive(world, actor);
  if (!world[entry.item].enhance) {
    throw error_at(ErrorCode::invalid, "/target",
                   fmt::format("{} is not used on other items", quote(world[entry.item].id)));
  }
  enhance(world, actor, entry, target);
  apply_effects(world, actor, entry.item);
  world.spend(&TurnCosts::use);
}

void drop(World& world, ActorHandle actor, Move move) {
  if (!vanishes(world, world[move.item])) move.to.ground = world[actor].position;
  const std::size_t objects = world.state().objects.size();
  move_items(world, move);
  Event event{.type = EventType::itemDropped,
              .actor = world[actor].name,
              .item = world[move.item].id,
              .count = move.count};
  for (const ObjectHandle pickup : placed_since(world, objects)) {
    event.object = event.object.value_or(world[pickup].id);
    if (world.rules().drop.toss) toss(world, pickup, world[actor].facing);
  }
  world.emit(event);
  update_all_overlaps(world);
  world.spend(&TurnCosts::drop);
}

}  // namespace satchel::sim
