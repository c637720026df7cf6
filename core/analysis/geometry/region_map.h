#pragma once

#include "analysis/geometry/floor.h"
#include "sim/world/world.h"

namespace satchel::analysis {

using sim::World;

// A point where the player can stand, and the region that it is in.
struct Standpoint {
  RegionHandle region;
  Vec3 position;
};

// Returns the object's door, shop, exit and other parts. A plain pickup has none of them.
const SceneObject& parts_of(const World& world, ObjectHandle object);

// Whether the object blocks the player at this moment.
bool is_shut(const World& world, ObjectHandle gate);

// The scene that an exit leads to. Empty if it ends the game, or if no object is in that scene.
sim::SceneHandle destination_of(const World& world, ObjectHandle exit);

// The regions of every scene of a project. Walls and doors never move, so one map serves any game
// of the project at any moment. Heights are ignored, because nothing stops the player from walking
// up or down.
class RegionMap {
 public:
  explicit RegionMap(const World& world);

  std::size_t size() const { return regions_.size(); }
  const Region& operator[](RegionHandle region) const { return regions_[region.index()]; }

  bool has_spawn(sim::SceneHandle scene) const { return spawns_[scene.index()].has_value(); }
  // The solids that overlap a scene's spawn point. Play lets the player walk out through those, so
  // the map leaves them out.
  const std::vector<ObjectHandle>& solids_at_spawns() const { return solids_at_spawns_; }
  // The region where the player starts or arrives in a scene.
  RegionHandle arrival_in(sim::SceneHandle scene) const;
  // Returns an empty handle for a point inside a wall.
  RegionHandle region_at(sim::SceneHandle scene, Vec3 point) const;
  RegionHandle region_of_player(const World& world) const;
  const std::vector<ObjectHandle>& exits_from(RegionHandle region) const {
    return exits_[region.index()];
  }

  // Where the player can stand to reach the object, or to be within a distance of it. Both return
  // the nearest such point in each region, sorted by region.
  std::vector<Standpoint> in_reach_of(const World& world, ObjectHandle object) const;
  std::vector<Standpoint> within(const sim::Object& object, double distance) const;

 private:
  std::vector<Standpoint> nearest(const sim::Object& object, const Box& area,
                                  const std::function<bool(Vec3)>& is_near_enough) const;

  std::vector<Region> regions_;
  std::vector<std::vector<ObjectHandle>> exits_;  // By region.
  std::vector<Floor> floors_;                     // By scene.
  std::vector<ObjectHandle> solids_at_spawns_;
  std::vector<std::optional<Vec3>> spawns_;  // By scene.
};

}  // namespace satchel::analysis
