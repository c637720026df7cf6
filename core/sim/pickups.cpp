#include "sim/pickups.h"

#include <fmt/format.h>

#include "base/text.h"
#include "sim/equipment.h"
#include "sim/ledger.h"
#include "sim/moves.h"
#include "sim/reach.h"
#include "sim/use.h"

namespace satchel::sim {
namespace {

constexpr std::size_t kMaxPlacedInPlay = 1'000'000;

void announce(World& world, EventType type, ActorHandle actor, ObjectHandle object) {
  world.emit({.type = type, .actor = world[actor].name, .object = world[object].id});
}

std::vector<ObjectHandle> in_pickup_order(const World& world, ActorHandle actor) {
  std::vector<ObjectHandle> pickups = world[actor].overlaps;
  if (world.rules().pickup.order != PickupOrder::first_overlap) std::ranges::sort(pickups);
  if (world.rules().pickup.order == PickupOrder::newest) std::ranges::reverse(pickups);
  return pickups;
}

bool applies_at_once(const World& world, ItemHandle item) {
  return world.rules().pickup.apply == Apply::instant && world[item].consumed &&
         !world[item].balance;
}

// An item that applies at once is used from the ground, one unit at a time.
Move move_for(const World& world, ActorHandle actor, ObjectHandle pickup) {
  const Stack& pile = world[pickup].pile;
  if (applies_at_once(world, pile.item)) {
    return {.item = pile.item, .cause = Cause::use, .from = {.pile = pickup}};
  }
  return {pile.item,
          pile.count,
          Cause::pickup,
          {.pile = pickup},
          {world[actor].bag},
          world.rules().pickup.overflow == Overflow::partial ? Fit::what_fits : Fit::all};
}

// How many units the actor would get.
std::int64_t yield(const World& world, ActorHandle actor, const Move& move) {
  if (!move.to.bag) return world[actor].is_alive() && would_help(world, actor, move.item) ? 1 : 0;
  const std::int64_t count = plan_move(world, move).count;
  return count == move.count || move.fit == Fit::what_fits ? count : 0;
}

void deactivate(World& world, ObjectHandle object) {
  world.edit(object, [](Object& gone) { gone.active = false; });
  world.for_each_actor([&](ActorHandle actor) {
    const std::vector<ObjectHandle>& overlaps = world[actor].overlaps;
    if (std::ranges::find(overlaps, object) == overlaps.end()) return;
    std::erase(world.edit(actor).overlaps, object);
    announce(world, EventType::collisionEnd, actor, object);
  });
}

// Only what the level placed comes back.
void schedule_respawn(World& world, ObjectHandle pickup) {
  const Tick wait = world[world[pickup].pile.item].respawn_ticks;
  if (wait == 0 || pickup.index() >= world.content().project().count(kObjects)) return;
  world.edit(pickup, [&](Object& object) { object.respawn_at = world.tick() + wait; });
  world.set_alarm({world.tick() + wait, Alarm::For::respawn, pickup.index()});
}

}  // namespace

void update_overlaps(World& world, ActorHandle actor) {
  thread_local std::vector<ObjectHandle> in_reach;
  in_reach.clear();
  const Vec3 position = world[actor].position;
  world.pickups_near(reach_box(world, position), [&](ObjectHandle pickup) {
    if (is_in_reach(world, position, world[pickup])) in_reach.push_back(pickup);
  });
  std::ranges::sort(in_reach);

  // Marks those already known, which leaves the new ones and shows which have ended.
  thread_local std::vector<std::uint8_t> known;
  known.assign(in_reach.size(), 0);
  const auto has_ended = [&](ObjectHandle pickup) {
    const auto found = std::ranges::lower_bound(in_reach, pickup);
    if (found == in_reach.end() || *found != pickup) return true;
    known[found - in_reach.begin()] = 1;
    return false;
  };
  bool any_ended = false;
  for (const ObjectHandle pickup : world[actor].overlaps) {
    if (!has_ended(pickup)) continue;
    announce(world, EventType::collisionEnd, actor, pickup);
    any_ended = true;
  }
  if (any_ended) std::erase_if(world.edit(actor).overlaps, has_ended);
  for (std::size_t index = 0; index < in_reach.size(); ++index) {
    if (known[index] != 0) continue;
    world.edit(actor).overlaps.push_back(in_reach[index]);
    announce(world, EventType::collisionStart, actor, in_reach[index]);
  }
}

void update_all_overlaps(World& world) {
  world.for_each_actor([&](ActorHandle actor) { update_overlaps(world, actor); });
}

ObjectHandle first_pickup(const World& world, ActorHandle actor) {
  return world[actor].overlaps.empty() ? ObjectHandle() : in_pickup_order(world, actor).front();
}

bool can_collect(const World& world, ActorHandle actor, ObjectHandle pickup) {
  return yield(world, actor, move_for(world, actor, pickup)) > 0;
}

void collect(World& world, ActorHandle actor, ObjectHandle pickup) {
  const Move move = move_for(world, actor, pickup);
  const ItemDef& item = world[move.item];
  const std::int64_t count = yield(world, actor, move);
  if (count == 0 && move.to.bag) throw explain(world, move, plan_move(world, move));
  if (count == 0)
    throw Error(ErrorCode::no_effect, fmt::format("{} would not help", quote(item.id)));

  const std::string_view name = world[actor].name;
  world.emit({.type = EventType::itemPickup,
              .actor = name,
              .object = world[pickup].id,
              .item = item.id,
              .count = count});
  const std::int64_t first_new_entry = world.bag_of(actor).next_entry;
  move_items(world, move);
  if (!move.to.bag) {
    apply_effects(world, actor, move.item);
  } else if (item.balance == world.content().gold) {
    world.emit({.type = EventType::goldPickedUp, .actor = name, .amount = count});
  } else if (item.charm) {
    wear_new_charms(world, actor, move.item, first_new_entry);
  }
  if (world[pickup].pile.count > 0) return;
  deactivate(world, pickup);
  schedule_respawn(world, pickup);
}

void collect_on_touch(World& world, ActorHandle actor) {
  const PickupRules& rules = world.rules().pickup;
  if (rules.trigger != Trigger::touch || !world[actor].is_alive()) return;
  std::int64_t collected = 0;
  for (const ObjectHandle pickup : in_pickup_order(world, actor)) {
    if (!can_collect(world, actor, pickup)) continue;
    collect(world, actor, pickup);
    if (++collected == rules.per_tick) return;
  }
}

void place_on_ground(World& world, Stack pile, Vec3 position) {
  const Journaled<Object>& objects = world.state().objects;
  const std::int64_t piles = world[pile.item].charm ? std::exchange(pile.count, 1) : 1;
  const std::size_t placed = objects.size() - world.content().project().count(kObjects);
  if (placed + piles > kMaxPlacedInPlay) {
    throw Error(ErrorCode::too_large,
                "a session cannot drop more than " + counted(kMaxPlacedInPlay, "object"));
  }
  for (std::int64_t made = 0; made < piles; ++made) {
    const std::int64_t id = objects.size() == 0 ? 1 : std::prev(objects.end())->id + 1;
    world.add(Object{.position = position, .pile = pile, .id = id, .scene = world.state().scene});
  }
}

void spill(World& world, ObjectHandle object) {
  const Object spilt = world[object];
  const Place ground{.ground = spilt.position};
  if (spilt.pile.count > 0) {
    move_items(world, {spilt.pile.item, spilt.pile.count, Cause::drop, {.pile = object}, ground});
  }
  if (const BagHandle bag = world[spilt.fixture].bag) {
    for (const Entry& entry : world[bag].in_order()) {
      move_items(world, {entry.item, entry.count, Cause::drop, {bag}, ground, Fit::all, entry.id});
    }
  }
  deactivate(world, object);
  update_all_overlaps(world);
}

void respawn_if_due(World& world, ObjectHandle pickup) {
  if (world[pickup].respawn_at > world.tick()) return;
  const std::int64_t id = world[pickup].id;
  const auto placed = unpack<SceneObject>(*world.content().project().find_record(object_key(id)));
  world.edit(pickup, [&](Object& object) {
    object.position = placed.position;
    object.pile.count = placed.pickup->count;
    object.respawn_at = kNever;
    object.active = true;
  });
  const Stack& pile = world[pickup].pile;
  record_source(world, pile.item, Cause::respawn, pile.count);
  world.emit({.type = EventType::pickupRespawned,
              .object = id,
              .item = world[pile.item].id,
              .count = pile.count});
}

}  // namespace satchel::sim
