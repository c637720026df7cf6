#include "sim/space/pickups.h"

#include <fmt/format.h>

#include "base/text/text.h"
#include "sim/bags/equipment.h"
#include "sim/bags/moves.h"
#include "sim/bags/use.h"
#include "sim/combat/charges.h"
#include "sim/roguelike/knowledge.h"
#include "sim/space/ground.h"
#include "sim/space/reach.h"
#include "sim/space/respawn.h"

namespace satchel::sim {
namespace {

void announce(World& world, EventType type, ActorHandle actor, ObjectHandle object) {
  world.emit({.type = type, .actor = world[actor].name, .object = world[object].id});
}

// Returns the actor's overlaps in the order that the rules collect them. It is a copy, because
// collecting changes the overlaps, and it is valid until the next call.
std::span<const ObjectHandle> in_pickup_order(const World& world, ActorHandle actor) {
  thread_local std::vector<ObjectHandle> pickups;
  pickups = world[actor].overlaps;
  if (world.rules().pickup.order != PickupOrder::first_overlap) std::ranges::sort(pickups);
  if (world.rules().pickup.order == PickupOrder::newest) std::ranges::reverse(pickups);
  return pickups;
}

// How a pickup would be taken: stored, or else used up where it lies, one unit at a time.
struct Collection {
  Move move;
  std::optional<Entry> refills;  // The entry that its charges would go to.
  std::int64_t count = 0;
};

Collection collection_of(const World& world, ActorHandle actor, ObjectHandle pickup) {
  const Pile& pile = world[pickup].pile;
  const ItemDef& item = world[pile.item];
  const PickupRules& rules = world.rules().pickup;
  const Move used_up{.item = pile.item, .cause = Cause::use, .from = {.pile = pickup}};
  if (rules.apply == Apply::instant && item.consumed && !item.balance) {
    return {used_up, {}, world[actor].is_alive() && would_help(world, actor, pile.item) ? 1 : 0};
  }
  if (item.charges && item.charges->refill && holding(world, world[actor].bag, pile.item) > 0) {
    const Entry owned = owned_entry(world, actor, pile.item);
    return {used_up, owned, missing_charges(world, owned) > 0 ? 1 : 0};
  }
  const Move move{.item = pile.item,
                  .count = pile.count,
                  .cause = Cause::pickup,
                  .from = {.pile = pickup},
                  .to = {world[actor].bag},
                  .fit = rules.overflow == Overflow::refuse ? Fit::all : Fit::what_fits};
  const std::int64_t count = plan_move(world, move).count;
  return {move, {}, count == move.count || move.fit == Fit::what_fits ? count : 0};
}

// If the `carry` limit keeps a pickup out, returns the worn item that the actor could drop to make
// room for it.
std::optional<Entry> swap_for(const World& world, ActorHandle actor, ObjectHandle pickup) {
  const ItemDef& item = world[world[pickup].pile.item];
  if (item.carry_limit == 0 || !item.slot) return std::nullopt;
  const Collection collection = collection_of(world, actor, pickup);
  if (!collection.move.to.bag ||
      plan_move(world, collection.move).obstacle != Plan::Obstacle::carry)
    return std::nullopt;
  const std::optional<Entry> worn = worn_in(world, actor, *item.slot);
  return worn && world[worn->item].category == item.category ? worn : std::nullopt;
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

  // has_ended marks each pickup in reach that the actor already overlapped. The unmarked ones are
  // then the new overlaps.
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
    world.note_meeting(actor, in_reach[index]);
    announce(world, EventType::collisionStart, actor, in_reach[index]);
  }
}

void update_all_overlaps(World& world) {
  world.for_each_actor([&](ActorHandle actor) { update_overlaps(world, actor); });
}

ObjectHandle pickup_for_key(const World& world, ActorHandle actor) {
  for (const ObjectHandle pickup : in_pickup_order(world, actor)) {
    if (world.rules().pickup.trigger == Trigger::interact || swap_for(world, actor, pickup))
      return pickup;
  }
  return {};
}

void collect_by_key(World& world, ActorHandle actor, ObjectHandle pickup) {
  const ItemHandle item = world[pickup].pile.item;
  const std::optional<Entry> given_up = swap_for(world, actor, pickup);
  if (given_up) drop(world, actor, move_of(*given_up, given_up->count, Cause::drop));
  collect(world, actor, pickup);
  if (given_up) equip(world, actor, owned_entry(world, actor, item));
  world.spend(&TurnCosts::pickup);
}

bool can_collect(const World& world, ActorHandle actor, ObjectHandle pickup) {
  return collection_of(world, actor, pickup).count > 0;
}

void collect(World& world, ActorHandle actor, ObjectHandle pickup) {
  const auto [move, refills, count] = collection_of(world, actor, pickup);
  const ItemDef& item = world[move.item];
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
  if (refills) add_charges(world, *refills, parts_of(world, move, 1).front().instance.charges);
  move_items(world, move);
  if (item.balance == world.content().gold) {
    world.emit({.type = EventType::goldPickedUp, .actor = name, .amount = count});
  } else if (move.to.bag && item.charm) {
    wear_new_charms(world, actor, move.item, first_new_entry);
  } else if (!move.to.bag && !refills) {
    note_acquired(world, actor, {1, move.item});
    apply_effects(world, actor, move.item);
  }
  if (world[pickup].pile.count > 0 && world.rules().pickup.overflow != Overflow::waste) return;
  discard(world, pickup, Cause::waste);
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

}  // namespace satchel::sim
