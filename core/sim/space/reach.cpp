#include "sim/space/reach.h"

#include <fmt/format.h>

#include "base/text/text.h"
#include "sim/world/labels.h"

namespace satchel::sim {

Vec3 cell_of(Vec3 point) {
  return {std::floor(point.x + kTolerance), std::floor(point.y + kTolerance),
          std::floor(point.z + kTolerance)};
}

bool is_in_reach(const World& world, Vec3 position, const Object& object) {
  const PickupRules& rules = world.rules().pickup;
  const Size own = world.rules().player.size;
  const Vec3 offset = object.position - position;
  // Negative where the boxes share area.
  const double gap = std::max(std::abs(offset.x) - (own.width + object.size.width) / 2,
                              std::abs(offset.y) - (own.depth + object.size.depth) / 2);
  if (object.static_object) {
    const SceneObject& parts = *world[object.static_object].parts;
    if (parts.solid || parts.door) return gap <= kArmsLength + kTolerance;
  }
  switch (rules.reach) {
    case Reach::cylinder:
      return Vec3{offset.x, offset.y}.length() < rules.radius - kTolerance &&
             offset.z < rules.above - kTolerance && -offset.z < rules.below - kTolerance;
    case Reach::cell:
      return cell_of(object.position) == cell_of(position);
    case Reach::box:
      break;
  }
  return gap < -kTolerance;
}

Box reach_box(const World& world, Vec3 position) {
  const PickupRules& rules = world.rules().pickup;
  double by_rule = 0;
  if (rules.reach == Reach::cylinder) by_rule = rules.radius;
  if (rules.reach == Reach::cell) by_rule = 1;
  const double margin = std::max(by_rule, kArmsLength) + 2 * kTolerance;
  return Box::around(position, world.rules().player.size).grown(margin, margin);
}

void require_reach(const World& world, ActorHandle actor, ObjectHandle object) {
  const Object& target = world[object];
  if (target.active && target.scene == world.state().scene &&
      is_in_reach(world, world[actor].position, target)) {
    return;
  }
  throw Error(ErrorCode::blocked,
              fmt::format("{} is not in reach of {}; use play.goto first", quote(world[actor].name),
                          object_label(world, object)));
}

double distance_to(const Box& box, Vec3 point) {
  return Vec3{std::max({box.left - point.x, point.x - box.right, 0.0}),
              std::max({box.bottom - point.y, point.y - box.top, 0.0})}
      .length();
}

}  // namespace satchel::sim
