#include "analysis/geometry/scenes.h"

#include "analysis/geometry/disjoint_sets.h"
#include "analysis/geometry/routes.h"

namespace satchel::analysis {

std::vector<ObjectHandle> exits_of(const World& world) {
  std::vector<ObjectHandle> exits;
  for (const sim::StaticObject& fixture : world.state().static_objects) {
    if (fixture.parts->exit && world[fixture.object].active) exits.push_back(fixture.object);
  }
  return exits;
}

std::vector<bool> scenes_linked_from(const World& world, sim::SceneHandle home) {
  std::multimap<sim::SceneHandle, sim::SceneHandle> links;
  for (const ObjectHandle exit : exits_of(world)) {
    if (const sim::SceneHandle to = destination_of(world, exit))
      links.emplace(world[exit].scene, to);
  }
  std::vector<bool> linked(world.content().scenes.size());
  for (std::vector open{home}; !open.empty();) {
    const sim::SceneHandle scene = open.back();
    open.pop_back();
    if (linked[scene.index()]) continue;
    linked[scene.index()] = true;
    for (auto [link, end] = links.equal_range(scene); link != end; ++link)
      open.push_back(link->second);
  }
  return linked;
}

std::vector<std::size_t> zones_of(const World& world, const RegionMap& region_map) {
  std::map<sim::SceneHandle, std::vector<sim::SceneHandle>> entered_from;
  for (const ObjectHandle exit : exits_of(world)) {
    if (const sim::SceneHandle to = destination_of(world, exit))
      entered_from[to].push_back(world[exit].scene);
  }
  std::vector<std::size_t> zones(world.content().scenes.size());
  DisjointSets groups(zones.size());
  for (const auto& [scene, origins] : entered_from) {
    const Routes routes(region_map, world, region_map.arrival_in(scene));
    for (const sim::SceneHandle origin : origins) {
      if (routes.lead_to(region_map.arrival_in(origin))) groups.join(origin.index(), scene.index());
    }
  }
  for (std::size_t scene = 0; scene < zones.size(); ++scene) zones[scene] = groups.group_of(scene);
  return zones;
}

std::vector<ObjectHandle> endings_from(const World& world, sim::SceneHandle home) {
  const std::vector<bool> linked = scenes_linked_from(world, home);
  std::vector<ObjectHandle> exits = exits_of(world);
  std::erase_if(exits, [&](ObjectHandle exit) { return !linked[world[exit].scene.index()]; });
  std::set<sim::SceneHandle> with_exit;
  for (const ObjectHandle exit : exits) with_exit.insert(world[exit].scene);

  const auto rank = [&](ObjectHandle exit) {
    if (!parts_of(world, exit).exit->to) return 0;
    const sim::SceneHandle to = destination_of(world, exit);
    if (to && !with_exit.contains(to)) return 1;
    return world[exit].scene == home ? 2 : 3;
  };
  if (exits.empty()) return exits;
  const int best = rank(std::ranges::min(exits, {}, rank));
  std::erase_if(exits, [&](ObjectHandle exit) { return rank(exit) != best; });
  return exits;
}

}  // namespace satchel::analysis
