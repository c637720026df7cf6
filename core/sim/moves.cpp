#include "sim/moves.h"

#include <fmt/format.h>

#include "base/text.h"
#include "sim/balances.h"
#include "sim/equipment.h"
#include "sim/ledger.h"
#include "sim/pickups.h"
#include "sim/quick_slots.h"

namespace satchel::sim {
namespace {

using Obstacle = Plan::Obstacle;

bool is_balance(const World& world, BagHandle bag, ItemHandle item) {
  return bag && world[bag].owner && world[item].balance;
}

bool holds_one_stack(const World& world, const Move& move) {
  return world.rules().stacks == Stacks::one && move.fit != Fit::regardless;
}

// Where `stack` caps the whole bag, an entry needs no cap of its own.
std::int64_t per_entry(const World& world, const ItemDef& item) {
  constexpr std::int64_t kNoCap = INT64_MAX / Bag::kMaxEntries;
  return world.rules().stacks == Stacks::one && !item.charm ? kNoCap : item.per_entry();
}

// Visits the parts of the source that the move would take, in order, up to `count` units: what is
// not worn before what is, and the newest entry first.
template <class Visit>
void for_each_part(const World& world, const Move& move, std::int64_t count, const Visit& visit) {
  const auto offer = [&](Entry part) {
    part.count = std::min(part.count, count);
    count -= part.count;
    if (part.count > 0) visit(part);
  };
  if (move.from.pile) return offer({world[move.from.pile].pile});
  if (!move.from.bag) return offer({{count, move.item, move.instance}});
  if (is_balance(world, move.from.bag, move.item)) {
    return offer({{holding(world, move.from.bag, move.item), move.item}});
  }
  const std::span<const Entry> entries = world[move.from.bag].entries_of(move.item);
  for (const bool worn : {false, true}) {
    for (auto entry = entries.rbegin(); entry != entries.rend() && count > 0; ++entry) {
      if (entry->worn == worn && move.entry.value_or(entry->id) == entry->id) offer(*entry);
    }
  }
}

void limit_to(Plan& plan, std::int64_t most, Obstacle obstacle) {
  if (most < plan.count) plan = {std::max<std::int64_t>(most, 0), obstacle};
}

// How many of the planned units fit in the gaps of like entries and in `free` new ones.
std::int64_t room_in_entries(const World& world, const Move& move, std::int64_t count,
                             std::int64_t free) {
  const std::int64_t size = per_entry(world, world[move.item]);
  std::vector<std::pair<Instance, std::int64_t>> gaps;
  const auto gap_for = [&](Instance instance) -> std::int64_t& {
    const auto found = std::ranges::find(gaps, instance, &decltype(gaps)::value_type::first);
    return found != gaps.end() ? found->second : gaps.emplace_back(instance, 0).second;
  };
  for (const Entry& entry : world[move.to.bag].entries_of(move.item)) {
    if (entry.count < size) gap_for(entry.instance) += size - entry.count;
  }
  std::int64_t fitted = 0;
  bool full = false;
  for_each_part(world, move, count, [&](const Entry& part) {
    if (full) return;
    std::int64_t& gap = gap_for(part.instance);
    const std::int64_t needed = part.count > gap ? (part.count - gap - 1) / size + 1 : 0;
    full = needed > free;
    fitted += full ? gap + free * size : part.count;
    gap = needed == 0 ? gap - part.count : size - 1 - (part.count - gap - 1) % size;
    free -= needed;
  });
  return fitted;
}

void fit_in_bag(const World& world, const Move& move, Plan& plan) {
  const Bag& bag = world[move.to.bag];
  const ItemDef& item = world[move.item];
  const auto entries = static_cast<std::int64_t>(bag.size());
  const bool counts_entries =
      bag.capacity != 0 && bag.owner && world.rules().stacks == Stacks::many;

  if (holds_one_stack(world, move))
    limit_to(plan, item.stack - bag.count(move.item), Obstacle::stack);
  if (bag.capacity != 0 && !counts_entries && bag.different_items() >= bag.capacity &&
      bag.entries_of(move.item).empty()) {
    limit_to(plan, 0, Obstacle::capacity);
  }
  const std::int64_t free = (counts_entries ? bag.capacity : Bag::kMaxEntries) - entries;
  if (plan.count > free) {
    limit_to(plan, room_in_entries(world, move, plan.count, std::max<std::int64_t>(free, 0)),
             counts_entries ? Obstacle::capacity : Obstacle::entries);
  }
  if (const auto& limit = world.content().inventory().limit; limit && bag.owner) {
    limit_to(plan, (limit->max - bag.load()).fits(item.load), Obstacle::limit);
  }
}

// Events and follow-ups for an actor whose stock of an item has changed by `change`.
void announce(World& world, ActorHandle actor, const Move& move, std::int64_t change) {
  const ItemDef& item = world[move.item];
  const std::int64_t held = world.bag_of(actor).count(move.item);
  if (held == 0) clear_quick_slot(world, actor, move.item);
  if (held == change && move.cause != Cause::buy) fill_quick_slot(world, actor, move.item);

  Event event{.actor = world[actor].name, .item = item.id, .count = held, .change = change};
  if (!item.charm) {
    event.type =
        item.consumed ? EventType::consumableInventoryChanged : EventType::inventoryChanged;
    return world.emit(event);
  }
  event.type = change > 0 ? EventType::charmAdded : EventType::charmRemoved;
  event.change = change > 0 ? 1 : -1;
  for (std::int64_t count = held - change; count != held;) {
    event.count = count += *event.change;
    world.emit(event);
  }
}

void take_out(World& world, const Move& move, std::span<const Entry> parts, std::int64_t count) {
  if (move.from.pile) {
    world.edit(move.from.pile, [&](Object& object) { object.pile.count -= count; });
  } else if (!move.from.bag) {
    record_source(world, move.item, move.cause, count);
  } else if (is_balance(world, move.from.bag, move.item)) {
    record_source(world, move.item, Cause::bank, count);
    change_balance(world, world[move.from.bag].owner, world[move.item].balance, -count, move.item);
  } else {
    world.edit(move.from.bag).remove(parts, world[move.item]);
    const ActorHandle owner = world[move.from.bag].owner;
    if (!owner) return;
    note_parted_with(world, owner, parts);
    announce(world, owner, move, -count);
  }
}

void put_in(World& world, const Move& move, std::span<const Entry> parts, std::int64_t count) {
  const ItemDef& item = world[move.item];
  if (move.to.ground) {
    std::vector<Stack> piles;
    for (const Stack& part : parts) {
      if (piles.empty() || piles.back().instance != part.instance)
        piles.push_back({0, part.item, part.instance});
      piles.back().count += part.count;
    }
    for (const Stack& pile : piles) place_on_ground(world, pile, *move.to.ground);
  } else if (!move.to.bag) {
    record_sink(world, move.item, move.cause, count);
  } else if (is_balance(world, move.to.bag, move.item)) {
    record_sink(world, move.item, Cause::bank, count);
    change_balance(world, world[move.to.bag].owner, item.balance, count, move.item);
  } else {
    for (const Stack& part : parts) world.edit(move.to.bag).add(part, per_entry(world, item), item);
    if (const ActorHandle owner = world[move.to.bag].owner) announce(world, owner, move, count);
  }
}

}  // namespace

Map<std::int64_t> contents_of(const World& world, BagHandle bag) {
  Map<std::int64_t> counts;
  for (const Entry& entry : world[bag].entries()) counts[world[entry.item].id] += entry.count;
  return counts;
}

std::int64_t holding(const World& world, BagHandle bag, ItemHandle item) {
  if (!is_balance(world, bag, item)) return world[bag].count(item);
  return world[world[bag].owner].balance(world[item].balance);
}

Plan plan_move(const World& world, const Move& move) {
  Plan plan{move.count};
  std::int64_t available = 0;
  for_each_part(world, move, move.count, [&](const Entry& part) { available += part.count; });
  limit_to(plan, available, Obstacle::not_owned);
  if (is_balance(world, move.to.bag, move.item)) {
    limit_to(plan, INT64_MAX - holding(world, move.to.bag, move.item), Obstacle::balance);
  } else if (move.to.bag && (move.fit != Fit::all || plan.obstacle == Obstacle::none)) {
    fit_in_bag(world, move, plan);
  }
  return plan;
}

Error explain(const World& world, const Move& move, const Plan& plan) {
  const ItemDef& item = world[move.item];
  if (plan.obstacle == Obstacle::not_owned) {
    return {ErrorCode::not_owned,
            fmt::format("{} has {} of {}, not {}",
                        move.from.bag ? quote(world[move.from.bag].name) : "the pile", plan.count,
                        quote(item.id), move.count)};
  }
  const Bag& bag = world[move.to.bag];
  const auto refusal = [&](ErrorCode code, std::string_view reason) {
    return Error(code, fmt::format("{} has room for {} of {}, not {}: {}", quote(bag.name),
                                   plan.count, quote(item.id), move.count, reason));
  };
  switch (plan.obstacle) {
    case Obstacle::stack:
      return refusal(ErrorCode::bag_full, fmt::format("it holds {}, and the stack size is {}",
                                                      bag.count(move.item), item.stack));
    case Obstacle::capacity:
      return refusal(ErrorCode::bag_full, fmt::format("its capacity is {}", bag.capacity));
    case Obstacle::limit: {
      const Limit& limit = *world.content().inventory().limit;
      return refusal(
          ErrorCode::over_limit,
          fmt::format("{} is at {} of {}, and each adds {}", quote(limit.property),
                      bag.load().to_string(), limit.max.to_string(), item.load.to_string()));
    }
    case Obstacle::balance:
      return refusal(ErrorCode::over_limit, "the balance would not fit 64 bits");
    default:
      return refusal(ErrorCode::bag_full,
                     "no bag holds more than " + counted(Bag::kMaxEntries, "entry"));
  }
}

std::int64_t move_items(World& world, const Move& move) {
  const Plan plan = plan_move(world, move);
  if (plan.count < move.count && move.fit != Fit::what_fits) throw explain(world, move, plan);
  if (plan.count == 0) return 0;

  std::vector<Entry> parts;
  for_each_part(world, move, plan.count, [&](const Entry& part) { parts.push_back(part); });
  take_out(world, move, parts, plan.count);
  put_in(world, move, parts, plan.count);
  return plan.count;
}

}  // namespace satchel::sim
