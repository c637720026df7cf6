#include "analysis/geometry/region_map.h"

#include "sim/space/movement.h"
#include "sim/space/reach.h"

namespace satchel::analysis {
namespace {

bool is_inside(const Box& box, Vec3 point) {
  return sim::distance_to(box.grown(-sim::kTolerance, -sim::kTolerance), point) == 0;
}

// Clamps a coordinate to a rectangle's side. A floor's rectangles overlap walls by the simulation's
// tolerance, so this first shrinks the side by that much.
double nearest_between(double low, double high, double wanted) {
  low += sim::kTolerance;
  high -= sim::kTolerance;
  return low < high ? std::clamp(wanted, low, high) : (low + high) / 2;
}

}  // namespace

const SceneObject& parts_of(const World& world, ObjectHandle object) {
  static const SceneObject none;
  return world[object].static_object ? *world[world[object].static_object].parts : none;
}

bool is_shut(const World& world, ObjectHandle gate) {
  return world[gate].active && world[gate].static_object &&
         world[world[gate].static_object].is_solid();
}

sim::SceneHandle destination_of(const World& world, ObjectHandle exit) {
  const std::optional<std::string>& to = parts_of(world, exit).exit->to;
  return to ? world.content().scenes.find(*to) : sim::SceneHandle();
}

RegionMap::RegionMap(const World& world) : spawns_(world.content().scenes.size()) {
  const auto& fixtures = world.state().static_objects;
  for (const sim::StaticObject& fixture : fixtures) {
    std::optional<Vec3>& spawn = spawns_[world[fixture.object].scene.index()];
    if (fixture.parts->spawn && !spawn) spawn = world[fixture.object].position;
  }

  std::vector<std::vector<Barrier>> barriers(spawns_.size());
  for (const sim::StaticObject& fixture : fixtures) {
    const SceneObject& parts = *fixture.parts;
    if (!parts.solid && !parts.door) continue;
    const sim::Object& object = world[fixture.object];
    const Box box = kept_out_by(object, world.rules().player.size);
    if (is_inside(box, spawns_[object.scene.index()].value_or(Vec3()))) {
      solids_at_spawns_.push_back(fixture.object);
      continue;
    }
    const bool is_gate = parts.door || parts.health || parts.pickup;
    barriers[object.scene.index()].push_back({box, is_gate ? fixture.object : ObjectHandle()});
  }
  for (const std::vector<Barrier>& in_scene : barriers) floors_.emplace_back(in_scene, regions_);

  exits_.resize(regions_.size());
  for (const sim::StaticObject& fixture : fixtures) {
    if (!fixture.parts->exit) continue;
    for (const Standpoint& standpoint : in_reach_of(world, fixture.object))
      exits_[standpoint.region.index()].push_back(fixture.object);
  }
}

RegionHandle RegionMap::arrival_in(sim::SceneHandle scene) const {
  return region_at(scene, spawns_[scene.index()].value_or(Vec3()));
}

RegionHandle RegionMap::region_at(sim::SceneHandle scene, Vec3 point) const {
  RegionHandle found;
  floors_[scene.index()].near(
      Box::around(point, 0), [&](const Box& /*rectangle*/, RegionHandle region) {
        if (!found || (*this)[region].gates.size() < (*this)[found].gates.size()) found = region;
      });
  return found;
}

RegionHandle RegionMap::region_of_player(const World& world) const {
  const RegionHandle region = region_at(world.state().scene, world[sim::kPlayer].position);
  return region ? region : arrival_in(world.state().scene);
}

std::vector<Standpoint> RegionMap::in_reach_of(const World& world, ObjectHandle object) const {
  const sim::Object& target = world[object];
  const Box area =
      reach_box(world, target.position).grown(target.size.width / 2, target.size.depth / 2);
  return nearest(target, area, [&](Vec3 point) { return is_in_reach(world, point, target); });
}

std::vector<Standpoint> RegionMap::within(const sim::Object& object, double distance) const {
  const double most = distance + sim::kTolerance;
  return nearest(object, Box::around(object.position, most),
                 [&](Vec3 point) { return (point - object.position).length() <= most; });
}

std::vector<Standpoint> RegionMap::nearest(const sim::Object& object, const Box& area,
                                           const std::function<bool(Vec3)>& is_near_enough) const {
  const Vec3 centre = object.position;
  std::vector<Standpoint> found;
  floors_[object.scene.index()].near(area, [&](const Box& rectangle, RegionHandle region) {
    const Vec3 point{nearest_between(rectangle.left, rectangle.right, centre.x),
                     nearest_between(rectangle.bottom, rectangle.top, centre.y), centre.z};
    if (!is_near_enough(point)) return;
    const auto known = std::ranges::lower_bound(found, region, {}, &Standpoint::region);
    if (known == found.end() || known->region != region) {
      found.insert(known, {region, point});
    } else if ((point - centre).squared_length() < (known->position - centre).squared_length()) {
      known->position = point;
    }
  });
  return found;
}

}  // namespace satchel::analysis
