#include "analysis/replay/walker.h"

#include <fmt/format.h>

#include <utility>

#include "analysis/wording.h"
#include "base/text/text.h"
#include "sim/bags/carrying.h"
#include "sim/economy/balances.h"
#include "sim/space/interaction.h"
#include "sim/space/pathfinding.h"
#include "sim/space/reach.h"

namespace satchel::analysis {
namespace {

constexpr std::size_t kMostSteps = 20'000;

// Points of a square lattice about a centre, the nearest first.
std::vector<Vec3> lattice(Vec3 centre, Size spacing, int rings) {
  std::vector<Vec3> points;
  for (int row = -rings; row <= rings; ++row) {
    for (int column = -rings; column <= rings; ++column)
      points.push_back(centre + Vec3{column * spacing.width, row * spacing.depth});
  }
  std::ranges::stable_sort(points, {},
                           [&](Vec3 point) { return (point - centre).squared_length(); });
  return points;
}

// The size of the area from which an object of this size may be in reach.
Size reach_of(const World& world, Size object) {
  const Box box = reach_box(world, {});
  return {box.right - box.left + object.width, box.top - box.bottom + object.depth};
}

// The objects in or near the area that the interact key could act on.
std::vector<ObjectHandle> interactables_near(const World& world, const Box& area) {
  std::vector<ObjectHandle> found;
  world.pickups_near(area, [&](ObjectHandle pickup) { found.push_back(pickup); });
  world.static_objects_near(area, [&](sim::StaticObjectHandle handle) {
    const sim::StaticObject& fixture = world[handle];
    const SceneObject& parts = *fixture.parts;
    if (parts.npc || parts.container || parts.exit || (parts.door && !fixture.open))
      found.push_back(fixture.object);
  });
  return found;
}

}  // namespace

Walker::Walker(std::unique_ptr<Game> game, const RegionMap& region_map, Gait gait)
    : game_(std::move(game)), region_map_(region_map), gait_(gait) {
  const std::string_view scene = world().content().scenes[world().state().scene];
  write({"play.start",
         {scene == kMainScene ? "{}" : fmt::format(R"({{"scene":{}}})", encode(scene))}});
}

void Walker::write(WitnessStep step) {
  if (witness_.size() == kMostSteps)
    throw Error(ErrorCode::too_large, "it takes more than " + counted(kMostSteps, "step"));
  step.note = std::exchange(note_, {});
  witness_.push_back(std::move(step));
}

void Walker::send(std::string_view command, std::string params) {
  if (const std::optional<Error> refusal = attempt(command, std::move(params)))
    throw Error(*refusal);
}

std::optional<Error> Walker::attempt(std::string_view command, std::string params) {
  try {
    game_->send(command, params);
  } catch (const Error& refusal) {
    return refusal;
  }
  write({std::string(command), {std::move(params)}});
  return std::nullopt;
}

void Walker::expect_goods() {
  Map<std::int64_t> balances = balances_of(world(), sim::kPlayer);
  balances.try_emplace(std::string(kGold), 0);
  Map<Map<std::int64_t>> goods{{"balances", balances}};
  if (auto items = contents_of(world(), self().bag); !items.empty())
    goods["items"] = std::move(items);
  write({"expect", {fmt::format(R"({{"player":{}}})", encode(goods))}});
}

bool Walker::is_near(ObjectHandle object) const {
  return world()[object].scene == world().state().scene &&
         is_in_reach(world(), self().position, world()[object]);
}

Standpoint Walker::travel_to(std::span<const Standpoint> standpoints) {
  const Routes routes(region_map_, world(), region_map_.region_of_player(world()));
  const std::optional<Standpoint> goal = routes.easiest(standpoints);
  if (!goal) throw Error(ErrorCode::blocked, "the player cannot get to where the next step is");
  for (const Routes::Leg& leg : routes.to(goal->region)) {
    if (!leg.is_exit && !is_shut(world(), leg.object)) continue;
    const std::vector<Standpoint> sides = region_map_.in_reach_of(world(), leg.object);
    const auto side = std::ranges::find(sides, leg.from, &Standpoint::region);
    if (side != sides.end()) walk_to(leg.object, *side);
    if (leg.is_exit) {
      take_exit(leg.object);
    } else if (parts_of(world(), leg.object).door) {
      open(leg.object);
    } else {
      defeat(leg.object);
    }
  }
  return *goal;
}

void Walker::walk_to(ObjectHandle object, const Standpoint& standpoint) {
  if (gait_ == Gait::walking && !is_near(object))
    attempt("play.goto", fmt::format(R"({{"object":{}}})", world()[object].id));
  if (!is_near(object)) walk_to(standpoint.position);
}

void Walker::walk_to(Vec3 point) {
  if (self().position == point) return;
  if (gait_ == Gait::teleporting)
    return send("play.teleport", fmt::format(R"({{"to":{}}})", encode(point)));
  send("play.move",
       fmt::format(R"({{"path":{}}})", encode(find_path(world(), sim::kPlayer, point))));
  if ((self().position - point).length() > sim::kTolerance)
    throw Error(ErrorCode::blocked, "the player does not get to " + encode(point));
}

void Walker::approach(ObjectHandle object) {
  if (!is_near(object)) walk_to(object, travel_to(region_map_.in_reach_of(world(), object)));
}

void Walker::go_to(std::span<const Standpoint> standpoints) {
  walk_to(travel_to(standpoints).position);
}

void Walker::teleport_to(ObjectHandle object) {
  const std::vector<Standpoint> standpoints = region_map_.in_reach_of(world(), object);
  if (is_near(object) || standpoints.empty()) return;
  const auto gates = [&](const Standpoint& standpoint) {
    return region_map_[standpoint.region].gates.size();
  };
  send("play.teleport",
       fmt::format(R"({{"to":{}}})", encode(std::ranges::min(standpoints, {}, gates).position)));
}

ObjectHandle Walker::nearest(std::span<const ObjectHandle> objects) const {
  const auto here =
      std::ranges::find_if(objects, [&](ObjectHandle object) { return is_near(object); });
  if (here != objects.end()) return *here;
  if (objects.size() == 1) return objects.front();
  const Routes routes(region_map_, world(), region_map_.region_of_player(world()));
  ObjectHandle best;
  std::pair least{SIZE_MAX, HUGE_VAL};
  for (const ObjectHandle object : objects) {
    const std::optional<Standpoint> standpoint =
        routes.easiest(region_map_.in_reach_of(world(), object));
    if (!standpoint) continue;
    const std::pair effort{routes.to(standpoint->region).size(),
                           (standpoint->position - self().position).length()};
    if (effort < least) {
      least = effort;
      best = object;
    }
  }
  if (!best) throw Error(ErrorCode::blocked, "the player cannot get to what the next step needs");
  return best;
}

bool Walker::is_clear(Vec3 point) const {
  const Size reach = reach_of(world(), {});
  const Box area = Box::around(point, reach).grown(reach.width / 2, reach.depth / 2);
  return std::ranges::none_of(interactables_near(world(), area), [&](ObjectHandle handle) {
    const sim::Object& object = world()[handle];
    return sim::distance_to(area.grown(object.size.width / 2, object.size.depth / 2),
                            object.position) == 0;
  });
}

void Walker::step_aside() {
  constexpr int kRings = 12;
  const Size size = world().rules().player.size;
  const Routes routes(region_map_, world(), region_map_.region_of_player(world()));
  for (const Vec3 point : lattice(self().position, {size.width / 2, size.depth / 2}, kRings)) {
    const RegionHandle region = region_map_.region_at(world().state().scene, point);
    if (region && routes.is_a_walk_to(region) && is_clear(point)) return walk_to(point);
  }
}

// Returns a point from which this object, and no other, is in reach.
std::optional<Vec3> Walker::clear_view_of(ObjectHandle object) const {
  constexpr int kRings = 8;
  const sim::Object& target = world()[object];
  const Size reach = reach_of(world(), target.size);
  const Routes routes(region_map_, world(), region_map_.region_of_player(world()));
  for (const Vec3 point :
       lattice(target.position, {reach.width / 2 / kRings, reach.depth / 2 / kRings}, kRings)) {
    const RegionHandle region = region_map_.region_at(target.scene, point);
    if (!region || !routes.is_a_walk_to(region) || !is_in_reach(world(), point, target)) continue;
    const auto is_rival = [&](ObjectHandle other) {
      return other != object && is_in_reach(world(), point, world()[other]);
    };
    if (std::ranges::none_of(interactables_near(world(), reach_box(world(), point)), is_rival))
      return point;
  }
  return std::nullopt;
}

// If other objects take the interact key from every point, this picks up the pickups among them.
void Walker::turn_to(ObjectHandle object) {
  constexpr int kMostInTheWay = 200;
  ObjectHandle focus;
  for (int tries = 0; tries < kMostInTheWay; ++tries) {
    approach(object);
    if (object_in_focus(world(), sim::kPlayer) == object) return;
    if (const std::optional<Vec3> point = clear_view_of(object)) walk_to(*point);
    focus = object_in_focus(world(), sim::kPlayer);
    if (focus == object) return;
    if (!focus || !world()[focus].pile.item) break;
    const bool was_refused = attempt("play.interact").has_value();
    if (was_refused && !(make_room && make_room())) break;
  }
  throw Error(ErrorCode::blocked,
              fmt::format("the interact key acts on {}, and not on {}",
                          focus ? label_of(world(), focus) : "nothing", label_of(world(), object)));
}

void Walker::open(ObjectHandle door) {
  turn_to(door);
  send("play.interact");
  if (is_shut(world(), door))
    throw Error(ErrorCode::blocked, label_of(world(), door) + " stays shut");
}

void Walker::defeat(ObjectHandle object) {
  if (!world()[object].active) return;
  approach(object);
  send("play.damage", fmt::format(R"({{"object":{},"amount":{}}})", world()[object].id,
                                  encode(*parts_of(world(), object).health)));
}

void Walker::take_exit(ObjectHandle exit) {
  if (parts_of(world(), exit).door && is_shut(world(), exit)) open(exit);
  turn_to(exit);
  send("play.interact");
  if (std::ranges::count(world().events(), sim::EventType::exitTaken, &sim::Event::type) == 0)
    throw Error(ErrorCode::blocked, label_of(world(), exit) + " lets nobody through");
  witness_.back().events = {
      fmt::format(R"([{{"type":"exitTaken","object":{}}}])", world()[exit].id)};
}

void Walker::fail_to_pass(ObjectHandle object) {
  WitnessStep step{"play.goto", {fmt::format(R"({{"object":{}}})", world()[object].id)}};
  std::optional<Error> refusal = attempt(step.command, step.params.json);
  if (!refusal && object_in_focus(world(), sim::kPlayer) == object && is_shut(world(), object)) {
    step = {"play.interact", {"{}"}};
    refusal = attempt(step.command);
  }
  if (!refusal) return;
  step.error = refusal->code;
  write(std::move(step));
}

}  // namespace satchel::analysis
