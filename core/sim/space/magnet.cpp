#include "sim/space/magnet.h"

#include "sim/space/pickups.h"

namespace satchel::sim {
namespace {

void pull(World& world, ActorHandle actor, const Magnet& magnet) {
  const Vec3 target = world[actor].position;
  const double radius = magnet.radius + kTolerance;
  thread_local std::vector<ObjectHandle> in_range;
  in_range.clear();
  world.pickups_near(Box::around(target, radius),
                     [&](ObjectHandle pickup) { in_range.push_back(pickup); });
  // This filter is a separate loop with no branch, so that the processor can load several objects
  // from memory at once.
  std::size_t kept = 0;
  for (const ObjectHandle pickup : in_range) {
    in_range[kept] = pickup;
    kept += (target - world[pickup].position).squared_length() <= radius * radius ? 1 : 0;
  }
  in_range.resize(kept);
  std::ranges::sort(in_range);

  const double step = world.content().per_tick(magnet.speed);
  // The last pile that was found to fit. Until something is collected, an equal pile fits too,
  // which saves planning its move.
  const Pile* fitted = nullptr;
  for (const ObjectHandle pickup : in_range) {
    const Pile& pile = world[pickup].pile;
    const bool is_like = fitted != nullptr && pile.item == fitted->item &&
                         pile.count == fitted->count && pile.state == fitted->state;
    if (world[pickup].static_object ||
        (!is_like && !(world[pile.item].is_magnetic() && can_collect(world, actor, pickup))))
      continue;
    fitted = &pile;
    const Vec3 offset = target - world[pickup].position;
    const double distance = offset.length();
    if (distance <= std::max(magnet.collect, step) + kTolerance) {
      collect(world, actor, pickup);
      fitted = nullptr;
    } else {
      world.edit(pickup, [&](Object& object) {
        object.position = object.position + offset / distance * step;
      });
    }
  }
}

}  // namespace

void pull_with_magnets(World& world, ActorHandle actor) {
  if (!world[actor].is_alive()) return;
  // Collecting can start a buff, so work from a copy of the list.
  thread_local std::vector<TimedItem> buffs;
  buffs = world[actor].buffs;
  for (const TimedItem& buff : buffs) {
    if (const auto& magnet = world[buff.item].buff->magnet) pull(world, actor, *magnet);
  }
}

}  // namespace satchel::sim
