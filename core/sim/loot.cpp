#include "sim/loot.h"

#include "sim/movement.h"
#include "sim/moves.h"
#include "sim/pickups.h"

namespace satchel::sim {
namespace {

// Less than half a unit, so that a drop on the middle of a cell stays in it.
constexpr double kScatter = 0.45;
constexpr Size kClearance{0.1, 0.1};

Vec3 scatter(World& world, Vec3 centre) {
  RandomStream random = world.random("scatter");
  const Vec3 offset{2 * random.fraction() - 1, 2 * random.fraction() - 1};
  const Vec3 wanted = centre + offset * kScatter;
  const auto contact = sweep(world, centre, wanted, kClearance);
  return contact ? contact->position : wanted;
}

}  // namespace

Map<std::int64_t> drop_loot(World& world, const LootTable& table, Vec3 position) {
  Map<std::int64_t> dropped;
  const std::int64_t total_weight = table.total_weight();
  for (std::int64_t roll = 0; roll < table.rolls; ++roll) {
    RandomStream random = world.random("loot:" + table.id);
    const LootEntry* entry = table.entry_for(random.between(0, total_weight - 1));
    if (entry == nullptr) continue;
    const std::int64_t most = entry->max.value_or(entry->min);
    const std::int64_t count = most > entry->min ? random.between(entry->min, most) : most;

    const ItemHandle item = world.content().item(entry->item);
    std::size_t index = world.state().objects.size();
    move_items(world, {item, count, Cause::loot, {}, {.ground = scatter(world, position)}});
    for (; index < world.state().objects.size(); ++index) {
      const Object& pile = world[ObjectHandle(index)];
      world.emit({.type = EventType::lootDropped,
                  .object = pile.id,
                  .item = world[item].id,
                  .count = pile.pile.count,
                  .position = pile.position});
    }
    dropped[entry->item] += count;
  }
  update_all_overlaps(world);
  return dropped;
}

}  // namespace satchel::sim
