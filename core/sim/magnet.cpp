#include "sim/magnet.h"

#include "sim/pickups.h"

namespace satchel::sim {
namespace {

void pull(World& world, ActorHandle actor, const Magnet& magnet) {
  const Vec3 target = world[actor].position;
  const double radius = magnet.radius + kTolerance;
  thread_local std::vector<ObjectHandle> in_range;
  in_range.clear();
  world.pickups_near(Box::around(target, radius), [&](ObjectHandle pickup) {
    const Object& object = world[pickup];
    if ((target - object.position).squared_length() <= radius * radius && !object.fixture &&
        world[object.pile.item].is_magnetic()) {
      in_range.push_back(pickup);
    }
  });
  std::ranges::sort(in_range);

  const double step = world.content().per_tick(magnet.speed);
  for (const ObjectHandle pickup : in_range) {
    if (!can_collect(world, actor, pickup)) continue;
    const Vec3 offset = target - world[pickup].position;
    const double distance = offset.length();
    if (distance <= std::max(magnet.collect, step) + kTolerance) {
      collect(world, actor, pickup);
    } else {
      world.edit(pickup, [&](Object& object) {
        object.position = object.position + offset / distance * step;
      });
    }
  }
}

}  // namespace

void pull_with_magnets(World& world, ActorHandle actor) {
  // Collecting can start a buff, so work from a copy of the list.
  thread_local std::vector<TimedItem> buffs;
  buffs = world[actor].buffs;
  for (const TimedItem& buff : buffs) {
    if (const auto& magnet = world[buff.item].buff->magnet) pull(world, actor, *magnet);
  }
}

}  // namespace satchel::sim
