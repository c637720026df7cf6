#include "sim/use.h"

#include <fmt/format.h>

#include "base/text.h"
#include "sim/damage.h"
#include "sim/effects.h"
#include "sim/equipment.h"
#include "sim/moves.h"
#include "sim/pickups.h"

namespace satchel::sim {
namespace {

bool has_effect(const Item& item) { return item.heal > 0 || !item.cures.empty() || item.buff; }

bool vanishes(const World& world, const ItemDef& item) {
  return std::ranges::any_of(world.rules().vanish_on_drop, [&](Vanishing kind) {
    return kind == Vanishing::charm ? item.charm : item.currency.has_value();
  });
}

}  // namespace

bool would_help(const World& world, ActorHandle actor, ItemHandle item) {
  const ItemDef& used = world[item];
  const Vitals& vitals = world[actor].vitals;
  return !has_effect(used) || used.buff ||
         (used.heal > 0 && vitals.health < world.rules().player.health) ||
         std::ranges::any_of(used.cures,
                             [&](const auto& status) { return has_status(vitals, status); });
}

void apply_effects(World& world, ActorHandle actor, ItemHandle item) {
  const ItemDef& used = world[item];
  heal(world, actor, used.heal);
  for (const std::string& status : used.cures) end_status(world, {actor}, status);
  if (used.buff) start_buff(world, actor, item);
  world.emit({.type = EventType::itemUsed, .actor = world[actor].name, .item = used.id});
}

void require_alive(const World& world, ActorHandle actor) {
  if (world[actor].is_alive()) return;
  throw Error(ErrorCode::blocked, fmt::format("{} has no health left", quote(world[actor].name)));
}

void use(World& world, ActorHandle actor, const Entry& entry) {
  require_alive(world, actor);
  const ItemDef& item = world[entry.item];
  const bool wears = item.is_wearable() && !item.consumed;
  const bool scripted = world.hooks() != nullptr && world.hooks()->reacts_to(EventType::itemUsed);
  if (!wears && !item.consumed && !has_effect(item) && !scripted) {
    throw Error(ErrorCode::no_effect, fmt::format("{} does nothing when used", quote(item.id)));
  }
  if (!wears && !would_help(world, actor, entry.item)) {
    throw Error(ErrorCode::no_effect,
                fmt::format("{} would not help: {}", quote(item.id),
                            item.heal > 0 ? "health is full" : "there is nothing to cure"));
  }
  if (wears) equip(world, actor, entry);
  if (item.consumed) {
    move_items(
        world,
        {.item = entry.item, .cause = Cause::use, .from = {world[actor].bag}, .entry = entry.id});
  }
  apply_effects(world, actor, entry.item);
}

void drop(World& world, ActorHandle actor, ItemHandle item, std::int64_t count,
          std::optional<std::int64_t> entry) {
  Move move{.item = item,
            .count = count,
            .cause = Cause::drop,
            .from = {world[actor].bag},
            .entry = entry};
  if (!vanishes(world, world[item])) move.to.ground = world[actor].position;
  const ObjectHandle first_new(world.state().objects.size());
  move_items(world, move);
  Event event{.type = EventType::itemDropped,
              .actor = world[actor].name,
              .item = world[item].id,
              .count = count};
  if (move.to.ground) event.object = world[first_new].id;
  world.emit(event);
  update_all_overlaps(world);
}

}  // namespace satchel::sim
