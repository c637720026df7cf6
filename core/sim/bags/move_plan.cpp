#include "sim/bags/move_plan.h"

#include <algorithm>
#include <map>
#include <set>

#include "sim/bags/carrying.h"
#include "sim/bags/payment.h"

namespace satchel::sim {
namespace {

using Obstacle = Plan::Obstacle;

void limit_to(Plan& plan, std::int64_t most, Obstacle obstacle, BagHandle blocker = {}) {
  if (most >= plan.count) return;
  plan.count = std::max<std::int64_t>(most, 0);
  plan.obstacle = obstacle;
  plan.blocker = blocker;
}

// Counts the units that come before the first part that fails the test.
template <class Test>
std::int64_t units_while(std::span<const Entry> parts, const Test& passes) {
  std::int64_t units = 0;
  for (const Entry& part : parts) {
    if (!passes(part)) break;
    units += part.count;
  }
  return units;
}

// Whether the bag's capacity counts entries. It counts different items instead in a container, and
// in every bag under `stacks: one`.
bool counts_entries(const World& world, const Bag& bag) {
  return !bag.container && world.rules().stacks == Stacks::many;
}

// Whether the entry counts against capacity. A pouch does so only in a container, and a worn item
// only if the rules say so.
bool takes_room(const World& world, const Entry& entry) {
  return (world[entry.bag].container || !entry.instance.inner) &&
         (world.rules().worn_take_room || !entry.worn);
}

std::int64_t free_places(const World& world, const Bag& bag) {
  if (bag.capacity == 0) return INT64_MAX;
  const std::int64_t exempt = (bag.container ? 0 : std::ssize(bag.children)) +
                              (world.rules().worn_take_room ? 0 : bag.worn_entries());
  if (counts_entries(world, bag)) return bag.capacity - std::ssize(bag) + exempt;
  if (exempt == 0) return bag.capacity - bag.different_items();
  std::set<ItemHandle> placed;
  for (const Entry& entry : bag.entries()) {
    if (takes_room(world, entry)) placed.insert(entry.item);
  }
  return bag.capacity - std::ssize(placed);
}

void fit_load(const World& world, BagHandle bag, std::span<const Entry> parts, Plan& plan) {
  const std::optional<Decimal> limit = limit_of(world, world[bag]);
  if (!limit) return;
  Decimal left = *limit - load_of(world, bag);
  std::int64_t fitted = 0;
  for (const Entry& part : parts) {
    const Decimal each = unit_load(world, part);
    if (left.fits(each) < part.count)
      return limit_to(plan, fitted + left.fits(each), Obstacle::limit, bag);
    left = left - each * part.count;
    fitted += part.count;
  }
}

// How many units fit by topping up the entries that they stack with, and then filling `free` new
// entries.
std::int64_t room_in_entries(const World& world, const Bag& bag, std::span<const Entry> parts,
                             std::int64_t free) {
  const std::int64_t size = per_entry(world, world[parts.front().item]);
  std::vector<std::pair<Instance, std::int64_t>> gaps;
  const auto gap_for = [&](const Instance& instance) -> std::int64_t& {
    const auto found = std::ranges::find_if(
        gaps, [&](const auto& gap) { return gap.first.stacks_with(instance); });
    return found != gaps.end() ? found->second : gaps.emplace_back(instance, 0).second;
  };
  for (const Entry& entry : bag.entries_of(parts.front().item)) {
    if (entry.count < size) gap_for(entry.instance) += size - entry.count;
  }
  std::int64_t fitted = 0;
  for (const Entry& part : parts) {
    std::int64_t& gap = gap_for(part.instance);
    const std::int64_t needed = part.count > gap ? (part.count - gap - 1) / size + 1 : 0;
    if (needed > free) return fitted + gap + free * size;
    fitted += part.count;
    // The new gap is what is left of the old one, or else of the last new entry.
    gap = needed == 0 ? gap - part.count : size - 1 - (part.count - gap - 1) % size;
    free -= needed;
  }
  return fitted;
}

void fit_places(const World& world, BagHandle handle, std::span<const Entry> parts, Plan& plan) {
  const Bag& bag = world[handle];
  const bool needs_place = bag.container || !world[parts.front().item].bag;
  if (needs_place && !counts_entries(world, bag) && free_places(world, bag) <= 0 &&
      std::ranges::none_of(bag.entries_of(parts.front().item),
                           [&](const Entry& entry) { return takes_room(world, entry); })) {
    limit_to(plan, 0, Obstacle::capacity, handle);
  }
  const std::int64_t most = Bag::kMaxEntries - std::ssize(bag);
  const std::int64_t free = needs_place ? free_entries(world, bag) : most;
  if (plan.count > free) {
    limit_to(plan, room_in_entries(world, bag, parts, free),
             free < most ? Obstacle::capacity : Obstacle::entries, handle);
  }
}

// Applies the limits that count a bag and its pouches together: the stack size under `stacks: one`,
// and the carry limit of the item's category.
void fit_whole(const World& world, const Move& move, Plan& plan) {
  const BagHandle root = root_of(world, move.to.bag);
  const ItemDef& item = world[move.item];
  const std::int64_t held = holding(world, root, move.item);
  if (world.rules().stacks == Stacks::one && move.fit != Fit::regardless)
    limit_to(plan, item.stack - held, Obstacle::stack, root);
  if (item.carry_limit == 0 || !world[root].owner || held > 0) return;
  std::set<ItemHandle> alike;
  for (const Entry& entry : entries_in(world, root)) {
    if (world[entry.item].category == item.category) alike.insert(entry.item);
  }
  if (std::ssize(alike) >= item.carry_limit) limit_to(plan, 0, Obstacle::carry, root);
}

// When a pouch moves, its contents must keep within those same limits.
void fit_contents(const World& world, const Move& move, std::span<const Entry> parts, Plan& plan) {
  if (!world[move.item].bag) return;
  const BagHandle root = root_of(world, move.to.bag);
  std::map<ItemHandle, std::int64_t> held;
  for (const Entry& entry : entries_in(world, root)) held[entry.item] += entry.count;
  const auto admit = [&](const Entry& entry) {
    const ItemDef& item = world[entry.item];
    held[entry.item] += entry.count;
    if (world.rules().stacks == Stacks::one && held[entry.item] > item.stack) return false;
    const auto alike = [&](const auto& other) {
      return world[other.first].category == item.category;
    };
    return item.carry_limit == 0 || !world[root].owner ||
           std::ranges::count_if(held, alike) <= item.carry_limit;
  };
  const auto fits = [&](const Entry& part) {
    return !part.instance.inner ||
           std::ranges::all_of(entries_in(world, part.instance.inner), admit);
  };
  limit_to(plan, units_while(parts, fits), Obstacle::contents, root);
}

void drop_first(std::vector<Entry>& parts, std::int64_t units) {
  auto part = parts.begin();
  for (; part != parts.end() && part->count <= units; ++part) units -= part->count;
  if (part != parts.end()) part->count -= units;
  parts.erase(parts.begin(), part);
}

void fit_in_bag(const World& world, const Move& move, std::vector<Entry> parts, Plan& plan) {
  const BagHandle target = move.to.bag;
  const ItemDef& item = world[move.item];
  if (const ItemHandle pouch = world[target].pouch;
      pouch && (item.balance || (!world[pouch].bag->categories.empty() &&
                                 !takes_first(world, world[target], item)))) {
    limit_to(plan, 0, Obstacle::category, target);
  }
  limit_to(
      plan,
      units_while(
          parts, [&](const Entry& part) { return !is_within(world, target, part.instance.inner); }),
      Obstacle::inside_itself, target);
  const bool internal = is_internal(world, move);
  if (!internal) {
    fit_whole(world, move, plan);
    fit_contents(world, move, parts, plan);
  }
  for (BagHandle bag = target; bag && !is_within(world, move.from.bag, bag);
       bag = world[bag].parent)
    fit_load(world, bag, parts, plan);

  std::int64_t placed = 0;
  for (const BagHandle pouch : world[target].children) {
    if (internal || !world[target].owner || placed == plan.count ||
        !takes_first(world, world[pouch], item))
      continue;
    Plan share{plan.count - placed};
    fit_load(world, pouch, parts, share);
    fit_places(world, pouch, parts, share);
    plan.shares.emplace_back(pouch, share.count);
    drop_first(parts, share.count);
    placed += share.count;
  }
  if (placed == plan.count) return;
  Plan rest{plan.count - placed};
  fit_places(world, target, parts, rest);
  plan.shares.emplace_back(target, rest.count);
  limit_to(plan, placed + rest.count, rest.obstacle, target);
}

// How many units the source has, if it has no entries to choose among: a pile, a balance, or
// outside the world.
std::optional<std::int64_t> loose_units(const World& world, const Move& move) {
  if (move.from.pile) return world[move.from.pile].pile.count;
  if (!move.from.bag) return move.count;
  return is_balance(world, move.from.bag, move.item)
             ? std::optional(holding(world, move.from.bag, move.item))
             : std::nullopt;
}

// The cost is paid first, so it makes room if it comes out of the balance that the coins go into.
std::int64_t room_in_balance(const World& world, const Move& move) {
  const Payment& payment = move.payment;
  const bool is_same_balance =
      payment.actor == world[move.to.bag].owner && payment.currency == world[move.item].balance;
  return INT64_MAX - holding(world, move.to.bag, move.item) + (is_same_balance ? payment.cost : 0);
}

Plan plan_items(const World& world, const Move& move) {
  Plan plan{move.count};
  const auto loose = loose_units(world, move);
  const bool to_balance = is_balance(world, move.to.bag, move.item);
  // A magnet asks this of every coin on every tick, so that case builds no list.
  std::vector<Entry> parts =
      loose && to_balance ? std::vector<Entry>() : parts_of(world, move, move.count);
  limit_to(plan, loose ? *loose : units_while(parts, [](const Entry&) { return true; }),
           Obstacle::not_owned);
  if (plan.count == 0 || (plan.obstacle != Obstacle::none && move.fit == Fit::all)) return plan;

  if (!parts.empty() && !move.ignores_curse) {
    limit_to(
        plan,
        units_while(parts, [](const Entry& part) { return !part.worn || !part.instance.cursed; }),
        Obstacle::cursed);
  }
  if (to_balance) {
    limit_to(plan, room_in_balance(world, move), Obstacle::balance, move.to.bag);
  } else if (move.to.bag) {
    fit_in_bag(world, move, std::move(parts), plan);
  } else if (!move.to.ground) {
    limit_to(plan,
             units_while(parts,
                         [&](const Entry& part) {
                           return !part.instance.inner || world[part.instance.inner].size() == 0;
                         }),
             Obstacle::not_empty);
  }
  return plan;
}

}  // namespace

std::optional<Decimal> limit_of(const World& world, const Bag& bag) {
  const std::optional<Limit>& limit = world.content().inventory().limit;
  if (!limit || (!bag.owner && !bag.pouch)) return std::nullopt;
  return bag.owner ? limit->max : world[bag.pouch].bag->limit.value_or(Decimal::largest());
}

Decimal unit_load(const World& world, const Entry& part) {
  return world[part.item].load +
         (part.instance.inner ? load_of(world, part.instance.inner) : Decimal());
}

bool is_internal(const World& world, const Move& move) {
  return move.from.bag && move.to.bag &&
         root_of(world, move.from.bag) == root_of(world, move.to.bag);
}

// Under `stacks: one`, `stack` limits the whole bag, so an entry needs no limit of its own.
std::int64_t per_entry(const World& world, const ItemDef& item) {
  constexpr std::int64_t kNoCap = INT64_MAX / Bag::kMaxEntries;
  if (item.is_unique()) return 1;
  const std::int64_t most = world.rules().stacks == Stacks::one ? kNoCap : item.stack;
  return item.thrown ? std::min(most, item.thrown->set) : most;
}

std::int64_t free_entries(const World& world, const Bag& bag) {
  return std::min(
      Bag::kMaxEntries - std::ssize(bag),
      counts_entries(world, bag) ? std::max<std::int64_t>(free_places(world, bag), 0) : INT64_MAX);
}

bool is_over_capacity(const World& world, const Bag& bag) { return free_places(world, bag) < 0; }

bool takes_first(const World& world, const Bag& pouch, const ItemDef& item) {
  return !item.bag && std::ranges::count(world[pouch.pouch].bag->categories, item.category) != 0;
}

std::vector<Entry> parts_of(const World& world, const Move& move, std::int64_t count) {
  if (const auto loose = loose_units(world, move)) {
    const Instance* state = move.from.pile ? world[move.from.pile].pile.state.get() : move.instance;
    return {
        {{std::min(*loose, count), move.item, state != nullptr ? *state : world[move.item].fresh}}};
  }
  std::vector<Entry> parts = entries_of(world, move.from.bag, move.item);
  const bool internal = is_internal(world, move);
  std::erase_if(parts, [&](const Entry& entry) {
    return move.entry.value_or(entry.id) != entry.id || (internal && entry.bag != move.from.bag);
  });
  std::ranges::sort(parts, {}, [](const Entry& entry) { return std::pair(entry.worn, -entry.id); });
  for (Entry& part : parts) {
    part.count = std::min(part.count, count);
    count -= part.count;
  }
  std::erase_if(parts, [](const Entry& part) { return part.count == 0; });
  return parts;
}

Plan plan_move(const World& world, const Move& move) {
  const Payment& payment = move.payment;
  if (!payment.actor) return plan_items(world, move);
  if (!can_afford(world, payment)) return {.obstacle = Obstacle::cost};
  Plan plan = move.item ? plan_items(world, move) : Plan();
  const bool is_refused = plan.count < move.count && move.fit != Fit::what_fits;
  if (is_refused || (payment.income == 0 && payment.income_per_unit == nullptr)) return plan;
  const std::vector<Entry> parts =
      move.item ? parts_of(world, move, plan.count) : std::vector<Entry>();
  return income_fits(world, payment, parts) ? plan : Plan{.obstacle = Obstacle::income};
}

}  // namespace satchel::sim
