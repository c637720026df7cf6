#include "sim/space/movement.h"

#include "sim/space/interaction.h"
#include "sim/space/pickups.h"

namespace satchel::sim {
namespace {

// The part of a straight move, as fractions of it, that is strictly between two edges on one axis.
struct Span {
  double enter = -HUGE_VAL;
  double leave = HUGE_VAL;
};

std::optional<Span> span_between(double from, double to, double low, double high) {
  if (std::max(from, to) <= low + kTolerance || std::min(from, to) >= high - kTolerance) {
    return std::nullopt;
  }
  if (from == to) return Span();
  const auto [enter, leave] =
      std::minmax({(low - from) / (to - from), (high - from) / (to - from)});
  return Span{enter, leave};
}

// If the move enters the box, returns the fraction of the move at which it does, and the exact
// point.
std::optional<std::pair<double, Vec3>> entry_into(const Box& box, Vec3 from, Vec3 to) {
  const auto x = span_between(from.x, to.x, box.left, box.right);
  const auto y = span_between(from.y, to.y, box.bottom, box.top);
  if (!x || !y) return std::nullopt;
  const double length = (to - from).length();
  const double enter = std::max(x->enter, y->enter);
  const bool grazes = (std::min(x->leave, y->leave) - enter) * length <= kTolerance;
  const bool starts_inside = span_between(from.x, from.x, box.left, box.right) &&
                             span_between(from.y, from.y, box.bottom, box.top);
  if (grazes || starts_inside) return std::nullopt;

  Vec3 position = from + (to - from) * std::max(enter, 0.0);
  if (enter == x->enter) position.x = to.x > from.x ? box.left : box.right;
  if (enter == y->enter) position.y = to.y > from.y ? box.bottom : box.top;
  return std::pair(enter, position);
}

}  // namespace

Box kept_out_by(const Object& solid, Size size) {
  return Box::around(solid.position, solid.size).grown(size.width / 2, size.depth / 2);
}

std::optional<Contact> sweep(const World& world, Vec3 from, Vec3 to, Size size) {
  std::optional<Contact> first;
  std::pair<double, ObjectHandle> earliest{HUGE_VAL, {}};
  const Box line{std::min(from.x, to.x), std::min(from.y, to.y), std::max(from.x, to.x),
                 std::max(from.y, to.y)};
  world.static_objects_near(
      line.grown(size.width / 2, size.depth / 2), [&](StaticObjectHandle static_object) {
        if (!world[static_object].is_solid()) return;
        const ObjectHandle solid = world[static_object].object;
        const auto entry = entry_into(kept_out_by(world[solid], size), from, to);
        if (!entry || std::pair(entry->first, solid) >= earliest) return;
        earliest = {entry->first, solid};
        first = {entry->second, solid};
      });
  return first;
}

void set_path(World& world, ActorHandle actor, std::vector<Vec3> path) {
  const auto here = [&](Vec3 point) { return point == world[actor].position; };
  path.erase(path.begin(), std::ranges::find_if_not(path, here));
  Actor& self = world.edit(actor);
  self.path = path.empty() ? nullptr : std::make_shared<const std::vector<Vec3>>(std::move(path));
  self.next_waypoint = 0;
}

void walk(World& world, ActorHandle actor) {
  if (!world[actor].path || world[actor].derived.step == 0) return;
  close_container(world, actor);
  Actor& self = world.edit(actor);
  for (double left = self.derived.step; left > 0 && self.path;) {
    const Vec3 waypoint = (*self.path)[self.next_waypoint];
    const double distance = (waypoint - self.position).length();
    if (distance > 0) self.facing = (waypoint - self.position) / distance;
    const bool reaches = distance <= left + kTolerance;
    const Vec3 next = reaches ? waypoint : self.position + self.facing * left;
    if (const auto contact = sweep(world, self.position, next, world.rules().player.size)) {
      self.position = contact->position;
      self.path = nullptr;
      return world.emit(
          {.type = EventType::moveBlocked, .actor = self.name, .object = world[contact->solid].id});
    }
    self.position = next;
    left -= distance;
    if (reaches && ++self.next_waypoint == self.path->size()) self.path = nullptr;
  }
  leave_behind(world, actor);
}

void teleport(World& world, ActorHandle actor, Vec3 to) {
  close_container(world, actor);
  world.edit(actor).position = to;
  set_path(world, actor, {});
  leave_behind(world, actor);
  update_overlaps(world, actor);
}

}  // namespace satchel::sim
