#include "sim/combat/throwing.h"

#include "sim/bags/moves.h"
#include "sim/bags/use.h"
#include "sim/combat/damage.h"
#include "sim/space/ground.h"
#include "sim/space/movement.h"
#include "sim/space/pickups.h"
#include "sim/space/reach.h"

namespace satchel::sim {
namespace {

constexpr double kUnbreakableUses = 100;
// Added to the wear of each hit, so that rounding cannot leave a little durability after the last.
constexpr double kExtraWear = 0.001;
constexpr std::int64_t kRetired = INT64_MAX;

StaticObjectHandle target_at(const World& world, Vec3 point) {
  StaticObjectHandle first;
  world.static_objects_near(Box::around(point, kTolerance), [&](StaticObjectHandle static_object) {
    const Object& object = world[world[static_object].object];
    if (can_be_hit(world[static_object]) &&
        distance_to(Box::around(object.position, object.size), point) == 0 &&
        (!first || static_object < first))
      first = static_object;
  });
  return first;
}

double wear_of_a_hit(const World& world, const Entry& entry) {
  const Thrown& thrown = *world[entry.item].thrown;
  const ItemHandle pouch = world[entry.bag].pouch;
  const double uses = std::round(thrown.uses * power(thrown.uses_factor, entry.instance.level) *
                                 (pouch ? world[pouch].bag->durability : 1));
  return uses >= kUnbreakableUses ? 0
                                  : Instance::kFullDurability / std::max(uses, 1.0) + kExtraWear;
}

void break_one(World& world, const Entry& entry) {
  Event event{.type = EventType::itemBroke, .item = world[entry.item].id};
  if (const ActorHandle carrier = carrier_of(world, entry.bag)) event.actor = world[carrier].name;
  world.emit(event);
  move_items(world, move_of(entry, 1, Cause::wear));
}

bool is_stray(const World& world, const Instance& instance) {
  const Map<std::int64_t>& levels = world.state().progress.get().set_levels;
  const auto found = levels.find(std::to_string(instance.set));
  return found != levels.end() && instance.level < found->second;
}

}  // namespace

void throw_item(World& world, ActorHandle actor, const Entry& entry, Vec3 to) {
  require_alive(world, actor);
  const ItemDef& item = world[entry.item];
  const auto contact = sweep(world, world[actor].position, to, kPileClearance);
  const Vec3 landing = contact ? contact->position : to;
  const StaticObjectHandle target =
      contact ? world[contact->solid].static_object : target_at(world, landing);
  const bool hits = item.thrown && target && can_be_hit(world[target]);

  world.emit({.type = EventType::itemThrown,
              .actor = world[actor].name,
              .item = item.id,
              .position = landing});
  const double wear = hits ? wear_of_a_hit(world, entry) : 0;
  if (entry.instance.durability <= wear) {
    break_one(world, entry);
  } else {
    world.edit(entry.bag).instance_of(entry).durability -= wear;
    move_items(world, move_of(entry, 1, Cause::drop, {.ground = landing}));
  }
  if (hits) {
    hit(world, {.static_object = target}, kPhysical,
        std::max(item.thrown->damage + item.thrown->damage_per_level * entry.instance.level, 0.0));
  }
  update_all_overlaps(world);
  world.spend(&TurnCosts::toss);
}

void renew_set(World& world, const Entry& entry) {
  world.edit_progress().set_levels[std::to_string(entry.instance.set)] = entry.instance.level;
  world.edit(entry.bag).instance_of(entry).durability = Instance::kFullDurability;
  Instance whole = entry.instance;
  whole.durability = Instance::kFullDurability;
  const BagHandle root = root_of(world, entry.bag);
  settle_sets(world, root, entry.item);
  std::int64_t missing = world[entry.item].thrown->set;
  for (const Entry& held : entries_of(world, root, entry.item)) {
    if (held.instance.set == whole.set) missing -= held.count;
  }
  if (missing <= 0) return;
  move_items(world, {.item = entry.item,
                     .count = missing,
                     .cause = Cause::upgrade,
                     .to = {entry.bag},
                     .fit = Fit::what_fits,
                     .instance = &whole});
}

void retire_set(World& world, const Entry& entry) {
  world.edit_progress().set_levels[std::to_string(entry.instance.set)] = kRetired;
}

// Each removal can move other entries between compartments, so the entries are listed afresh every
// time round.
void settle_sets(World& world, BagHandle bag, ItemHandle item) {
  while (true) {
    const std::vector<Entry> entries = entries_of(world, bag, item);
    const auto due = std::ranges::find_if(entries, [&](const Entry& entry) {
      return (entry.instance.durability <= 0 || is_stray(world, entry.instance)) &&
             !(entry.worn && entry.instance.cursed);
    });
    if (due == entries.end()) return;
    if (is_stray(world, due->instance)) {
      move_items(world, move_of(*due, due->count, Cause::stray));
      continue;
    }
    break_one(world, *due);
    if (due->count > 1)
      world.edit(due->bag).instance_of(*due).durability =
          due->instance.durability + Instance::kFullDurability;
  }
}

}  // namespace satchel::sim
