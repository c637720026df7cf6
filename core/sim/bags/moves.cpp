#include "sim/bags/moves.h"

#include <fmt/format.h>

#include "sim/bags/equipment.h"
#include "sim/bags/ledger.h"
#include "sim/bags/payment.h"
#include "sim/bags/quick_slots.h"
#include "sim/combat/effects.h"
#include "sim/combat/throwing.h"
#include "sim/roguelike/knowledge.h"
#include "sim/space/ground.h"

namespace satchel::sim {
namespace {

// Updates the quick slots and stats of an actor whose stock of an item has changed by `change`, and
// emits the events. Charms get one event for each unit.
void announce(World& world, ActorHandle actor, ItemHandle handle, std::int64_t change,
              const Move& move) {
  const ItemDef& item = world[handle];
  const std::int64_t held = holding(world, world[actor].bag, handle);
  if (held == 0) clear_quick_slot(world, actor, handle);
  if (held == change && move.fills_quick_slot) fill_quick_slot(world, actor, handle);
  if (item.charges || item.bag || !item.adjusts.empty()) refresh_stats(world, actor);

  Event event{.actor = world[actor].name, .item = item.id, .count = held, .change = change};
  if (!item.charm) {
    event.type =
        item.consumed ? EventType::consumableInventoryChanged : EventType::inventoryChanged;
    return world.emit(event);
  }
  event.type = change > 0 ? EventType::charmAdded : EventType::charmRemoved;
  event.change = change > 0 ? 1 : -1;
  for (std::int64_t count = held - change; count != held;) {
    count += *event.change;
    event.count = count;
    world.emit(event);
  }
}

// A pouch's contents come and go with it, and are announced as any other items are.
void announce_all(World& world, ActorHandle actor, const Move& move, std::span<const Entry> parts,
                  std::int64_t sign) {
  std::int64_t count = 0;
  Map<std::int64_t> inside;
  for (const Entry& part : parts) {
    count += part.count;
    if (!part.instance.inner) continue;
    for (const auto& [id, units] : contents_of(world, part.instance.inner)) inside[id] += units;
  }
  announce(world, actor, move.item, sign * (count + inside[world[move.item].id]), move);
  inside.erase(world[move.item].id);
  for (const auto& [id, units] : inside)
    announce(world, actor, world.content().item(id), sign * units, move);
}

void take_from_bag(World& world, const Move& move, std::span<const Entry> parts, bool internal) {
  const ActorHandle carrier = carrier_of(world, move.from.bag);
  std::map<BagHandle, std::vector<Entry>> by_compartment;
  for (const Entry& part : parts) by_compartment[part.bag].push_back(part);
  for (const auto& [bag, taken] : by_compartment) world.edit(bag).remove(taken, world[move.item]);
  for (const Entry& part : parts) {
    if (!part.instance.inner) continue;
    std::erase(world.edit(part.bag).children, part.instance.inner);
    world.edit(part.instance.inner).parent = {};
  }
  if (!carrier) return;
  note_parted_with(world, carrier, parts);
  if (!internal) announce_all(world, carrier, move, parts, -1);
}

void take_out(World& world, const Move& move, std::span<const Entry> parts, std::int64_t count,
              bool internal) {
  if (move.from.pile) {
    world.edit(move.from.pile, [&](Object& object) { object.pile.take(count); });
  } else if (!move.from.bag) {
    record_source(world, move.item, move.cause, count);
  } else if (is_balance(world, move.from.bag, move.item)) {
    record_source(world, move.item, Cause::bank, count);
    bank_coins(world, move, world[move.from.bag].owner, -count);
  } else {
    take_from_bag(world, move, parts, internal);
  }
}

void renumber(World& world, BagHandle pouch, std::int64_t& next_id) {
  world.edit(pouch).renumber(next_id);
  for (const BagHandle child : world[pouch].children) renumber(world, child, next_id);
}

// Adds units to one compartment. When an actor first has a pouch, its inner bag is made here, and a
// thrown weapon is given its set number.
void add_units(World& world, BagHandle bag, Entry units) {
  const ItemDef& item = world[units.item];
  const BagHandle root = root_of(world, bag);
  const bool needs_inside = item.bag && !units.instance.inner;
  const bool needs_set = item.thrown && units.instance.set == 0;
  const std::int64_t at_once =
      world[root].owner && (needs_inside || needs_set) ? per_entry(world, item) : INT64_MAX;
  std::int64_t next_id = world[root].next_entry;
  for (std::int64_t left = units.count; left > 0; left -= units.count) {
    units.count = std::min(left, at_once);
    units.bag = bag;
    if (world[root].owner && needs_set) units.instance.set = ++world.edit_progress().serial;
    if (world[root].owner && needs_inside) {
      Bag inside;
      inside.name = fmt::format("{}{}", kPouchPrefix, ++world.edit_progress().serial);
      inside.pouch = units.item;
      inside.capacity = item.bag->capacity;
      units.instance.inner = world.add(std::move(inside));
    }
    world.edit(bag).add(units, per_entry(world, item), item, next_id);
    if (!units.instance.inner) continue;
    world.edit(bag).children.push_back(units.instance.inner);
    world.edit(units.instance.inner).parent = bag;
    renumber(world, units.instance.inner, next_id);
  }
  world.edit(root).next_entry = next_id;
}

void put_in_bag(World& world, const Move& move, std::span<const Entry> parts, const Plan& plan,
                bool internal) {
  auto share = plan.shares.begin();
  std::int64_t room = share->second;
  for (Entry part : parts) {
    for (std::int64_t left = part.count; left > 0; left -= part.count) {
      while (room == 0) {
        ++share;
        room = share->second;
      }
      part.count = std::min(left, room);
      room -= part.count;
      add_units(world, share->first, part);
      part.instance.durability = Instance::kFullDurability;
    }
  }
  const ActorHandle carrier = carrier_of(world, move.to.bag);
  if (carrier && !internal) {
    announce_all(world, carrier, move, parts, 1);
    for (const Entry& part : parts) note_acquired(world, carrier, part);
  }
  if (world[move.item].thrown) settle_sets(world, root_of(world, move.to.bag), move.item);
}

void put_on_ground(World& world, std::span<const Entry> parts, Vec3 position) {
  std::vector<Stack> piles;
  for (const Stack& part : parts) {
    const bool joins = !piles.empty() && piles.back().instance == part.instance &&
                       part.instance.durability == Instance::kFullDurability;
    if (!joins) piles.push_back({0, part.item, part.instance});
    piles.back().count += part.count;
  }
  for (const Stack& pile : piles) place_on_ground(world, pile, position);
}

void move_parts(World& world, const Move& move, const Plan& plan, std::span<const Entry> parts) {
  const bool internal = is_internal(world, move);
  const ActorHandle giver = carrier_of(world, move.from.bag);
  take_out(world, move, parts, plan.count, internal);
  if (move.to.ground) {
    put_on_ground(world, parts, *move.to.ground);
  } else if (!move.to.bag) {
    record_sink(world, move.item, move.cause, plan.count);
  } else if (is_balance(world, move.to.bag, move.item)) {
    record_sink(world, move.item, Cause::bank, plan.count);
    bank_coins(world, move, world[move.to.bag].owner, plan.count);
  } else {
    put_in_bag(world, move, parts, plan, internal);
  }

  if (internal || !move.fills_pouches) return;
  const ActorHandle taker = carrier_of(world, move.to.bag);
  if (taker && world[move.item].bag) fill_pouches(world, taker);
  if (giver && std::ranges::any_of(
                   parts, [&](const Entry& part) { return part.bag && world[part.bag].pouch; }))
    fill_pouches(world, giver);
}

}  // namespace

void fill_pouches(World& world, ActorHandle actor) {
  const BagHandle bag = world[actor].bag;
  for (const BagHandle pouch : std::vector(world[bag].children)) {
    const auto belongs = [&](const Entry& entry) {
      return entry.bag == bag && !entry.worn && takes_first(world, world[pouch], world[entry.item]);
    };
    for (const Entry& entry : entries_in(world, bag, belongs)) {
      Move move = move_of(entry, entry.count, Cause::transfer, {pouch});
      move.fit = Fit::what_fits;
      move_items(world, move);
    }
  }
}

Move move_of(const Entry& entry, std::int64_t count, Cause cause, const Place& to) {
  return {.item = entry.item,
          .count = count,
          .cause = cause,
          .from = {entry.bag},
          .to = to,
          .entry = entry.id};
}

Move confiscation(ItemHandle item, std::int64_t count, BagHandle bag) {
  return {.item = item, .count = count, .cause = Cause::take, .from = {bag}, .ignores_curse = true};
}

std::int64_t move_items(World& world, const Move& move) {
  const Plan plan = plan_move(world, move);
  const bool falls_short = plan.count < move.count && move.fit != Fit::what_fits;
  if (falls_short || plan.payment_fails()) throw explain(world, move, plan);
  if (move.item && plan.count == 0) return 0;

  const std::vector<Entry> parts =
      move.item ? parts_of(world, move, plan.count) : std::vector<Entry>();
  if (move.payment.actor) pay_cost(world, move);
  if (move.item) move_parts(world, move, plan, parts);
  if (move.payment.actor) receive_income(world, move, parts);
  return plan.count;
}

void move_money(World& world, const Payment& payment, Cause cause) {
  move_items(world, {.count = 0, .cause = cause, .payment = payment});
}

}  // namespace satchel::sim
