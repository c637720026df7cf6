#include "sim/roguelike/instances.h"

#include <fmt/format.h>

#include "base/text/text.h"
#include "sim/bags/moves.h"
#include "sim/combat/charges.h"
#include "sim/combat/effects.h"
#include "sim/combat/throwing.h"
#include "sim/roguelike/knowledge.h"
#include "sim/world/setup.h"

namespace satchel::sim {
namespace {

Error no_effect(const World& world, const Entry& entry, std::string_view why) {
  return {ErrorCode::no_effect, fmt::format("{} {}", quote(world[entry.item].id), why)};
}

// Returns an entry that holds just one unit of the stack, splitting it if need be. A worn entry
// must stay worn, so then the rest of the stack is split off instead.
Entry one_unit(World& world, Entry entry) {
  if (entry.count == 1 || world[entry.item].thrown) return entry;
  if (!entry.worn) return split(world, entry, 1);
  split(world, entry, entry.count - 1);
  entry.count = 1;
  return entry;
}

Instance& edit_state(World& world, const Entry& entry) {
  return world.edit(entry.bag).instance_of(entry);
}

void note_level(World& world, ActorHandle actor, const Entry& entry) {
  world.emit({.type = EventType::levelChanged,
              .actor = world[actor].name,
              .item = world[entry.item].id,
              .index = edit_state(world, entry).level});
  refresh_stats(world, actor);
}

void require_headroom(const World& world, const Entry& entry) {
  const ItemDef& item = world[entry.item];
  if (item.growth) throw no_effect(world, entry, "grows only by use");
  const std::int64_t highest = item.upgrade.value_or(Upgrade()).max.value_or(kMaxLevel);
  if (entry.instance.level >= highest)
    throw no_effect(world, entry, fmt::format("is at its highest level, {:+}", highest));
}

void boost(World& world, ActorHandle actor, const Entry& target) {
  require_headroom(world, target);
  const Entry entry = one_unit(world, target);
  ++edit_state(world, entry).level;
  ++edit_state(world, entry).boost;
  add_charges(world, entry, 1);
  note_level(world, actor, entry);
}

void check_target(const World& world, const Enhance& enhance, const Entry& target) {
  if (!enhance.categories.empty() &&
      std::ranges::count(enhance.categories, world[target.item].category) == 0) {
    throw no_effect(world, target,
                    fmt::format("is not in {}", fmt::join(enhance.categories, " or ")));
  }
  const bool identified = is_identified(world, target);
  if (enhance.needs_identified && !identified)
    throw no_effect(world, target, "must be identified first");
  if (enhance.does == Enhancement::identify && identified)
    throw no_effect(world, target, "is already identified");
  if (enhance.below && target.instance.level >= *enhance.below)
    throw no_effect(world, target, fmt::format("is not below {:+}", *enhance.below));
}

void apply(World& world, ActorHandle actor, ItemHandle used, const Entry& target) {
  const Enhance& enhance = *world[used].enhance;
  switch (enhance.does) {
    case Enhancement::identify:
      return identify(world, actor, target);
    case Enhancement::upgrade:
      return upgrade(world, actor, target, false);
    case Enhancement::boost:
      return boost(world, actor, target);
    case Enhancement::uncurse:
      return set_cursed(world, actor, target, false);
    case Enhancement::enchant:
      edit_state(world, one_unit(world, target)).enchantment =
          enhance.enchantment ? world.content().item(*enhance.enchantment) : used;
      return refresh_stats(world, actor);
  }
}

}  // namespace

void upgrade(World& world, ActorHandle actor, const Entry& target, bool paid) {
  const ItemDef& item = world[target.item];
  const Upgrade terms = item.upgrade.value_or(Upgrade());
  if (target.instance.boost == 0) require_headroom(world, target);
  if (paid) {
    const std::int64_t cost =
        terms.energy + terms.energy_per_level * std::max(target.instance.level, 0);
    move_money(world, {.actor = actor, .currency = world.content().energy, .cost = cost},
               Cause::upgrade);
  }

  const Entry entry = one_unit(world, target);
  const bool lifts_curse =
      entry.instance.cursed && world.random("uncurse").fraction() < terms.uncurse;
  Instance& instance = edit_state(world, entry);
  if (instance.boost > 0) {
    --instance.boost;
  } else {
    ++instance.level;
  }
  instance.cursed = instance.cursed && !lifts_curse;
  add_charges(world, entry, 1);
  count_uses(world, entry.item, 1);
  note_level(world, actor, entry);
  if (item.thrown) renew_set(world, owned_entry(world, actor, entry.id));
}

void degrade(World& world, ActorHandle actor, const Entry& target) {
  if (target.instance.level <= -kMaxLevel) throw no_effect(world, target, "is at the lowest level");
  const Entry entry = one_unit(world, target);
  Instance& instance = edit_state(world, entry);
  --instance.level;
  instance.boost = std::max(instance.boost - 1, 0);
  if (world.state().progress.get().set_levels.contains(std::to_string(instance.set))) {
    world.edit_progress().set_levels[std::to_string(instance.set)] = instance.level;
  }
  add_charges(world, entry, 0);
  note_level(world, actor, entry);
}

void set_cursed(World& world, ActorHandle actor, const Entry& target, bool cursed) {
  if (target.instance.cursed == cursed && target.instance.curse_known)
    throw no_effect(world, target, cursed ? "is already cursed" : "is not cursed");
  Instance& instance = edit_state(world, one_unit(world, target));
  instance.cursed = cursed;
  instance.curse_known = true;
  refresh_stats(world, actor);
}

void enhance(World& world, ActorHandle actor, const Entry& used, const Entry& target) {
  const Enhance& terms = *world[used.item].enhance;
  if (used.item == target.item) throw no_effect(world, used, "cannot be used on itself");
  check_target(world, terms, target);
  const std::int64_t units = 1 + terms.units_per_level * std::max(target.instance.level, 0);
  apply(world, actor, used.item, target);
  move_items(world, {used.item, units, Cause::use, {world[actor].bag}});
  count_uses(world, used.item, units - 1);  // apply_effects counts the first unit.
}

Entry split(World& world, const Entry& entry, std::int64_t count) {
  if (count <= 0 || count >= entry.count) {
    throw error_at(
        ErrorCode::invalid, "/count",
        fmt::format("a stack of {} cannot be split into {} and the rest", entry.count, count));
  }
  if (free_entries(world, world[entry.bag]) == 0) {
    throw Error(ErrorCode::bag_full,
                fmt::format("{} has no room for another entry", quote(world[entry.bag].name)));
  }
  Entry part = entry;
  part.count = count;
  world.edit(entry.bag).remove({&part, 1}, world[entry.item]);
  part.id = world.edit(root_of(world, entry.bag)).next_entry++;
  part.worn = false;
  world.edit(entry.bag).insert(part, world[entry.item]);
  return part;
}

void merge(World& world, const Entry& from, const Entry& into) {
  const ItemDef& item = world[into.item];
  if (from.id == into.id || from.item != into.item || from.bag != into.bag || from.worn ||
      !from.instance.stacks_with(into.instance)) {
    throw Error(ErrorCode::no_effect,
                "only two entries of one item, in the same state and the same bag, can merge");
  }
  if (from.count + into.count > per_entry(world, item)) {
    throw Error(ErrorCode::bag_full, fmt::format("one entry of {} holds at most {}", quote(item.id),
                                                 per_entry(world, item)));
  }
  Entry merged = into;
  merged.count += from.count;
  merged.instance.durability += from.instance.durability - Instance::kFullDurability;
  Bag& bag = world.edit(into.bag);
  bag.remove(std::array{from, into}, item);
  bag.insert(merged, item);
  if (item.thrown) settle_sets(world, root_of(world, into.bag), into.item);
}

// The first entry waits in a spare bag while the second moves, so that each compartment has the
// room that it will have after the swap.
void swap_entries(World& world, const Entry& first, const Entry& second) {
  if (first.bag == second.bag)
    throw Error(ErrorCode::no_effect, "both entries are in the same bag");
  if (first.instance.inner || second.instance.inner)
    throw Error(ErrorCode::invalid, "move a pouch with play.transfer");
  // The spare bag has no name, and is empty between commands.
  BagHandle aside = find_bag(world, {});
  if (!aside) aside = world.add(Bag());
  world.edit(aside).parent = root_of(world, first.bag);
  move_items(world, move_of(first, first.count, Cause::transfer, {aside}));
  const std::int64_t first_aside = world[aside].entries().front().id;
  move_items(world, move_of(second, second.count, Cause::transfer, {first.bag}));
  move_items(world, {.item = first.item,
                     .count = first.count,
                     .cause = Cause::transfer,
                     .from = {aside},
                     .to = {second.bag},
                     .entry = first_aside});
}

}  // namespace satchel::sim
