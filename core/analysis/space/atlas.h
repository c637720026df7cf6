#pragma once

#include "analysis/space/floor.h"
#include "sim/world/world.h"

namespace satchel::analysis {

using sim::World;

// A place to stand.
struct Stance {
  RegionHandle region;
  Vec3 position;
};

// The parts of an object that is more than a pickup, and otherwise none.
const SceneObject& parts_of(const World& world, ObjectHandle object);

// Whether the object stops the player now.
bool is_shut(const World& world, ObjectHandle gate);

// The scene that an exit leads to. Empty if it ends the game, or if no object is in that scene.
sim::SceneHandle destination_of(const World& world, ObjectHandle exit);

// The regions of every scene of a project. It holds for any game of that project, however far on.
// Heights do not count, because nothing stops the player from walking up or down.
class Atlas {
 public:
  explicit Atlas(const World& world);

  std::size_t size() const { return regions_.size(); }
  const Region& operator[](RegionHandle region) const { return regions_[region.index()]; }

  bool has_spawn(sim::SceneHandle scene) const { return spawns_[scene.index()].has_value(); }
  // Solids that do not stop the player, who starts or arrives inside them.
  const std::vector<ObjectHandle>& breached() const { return breached_; }
  RegionHandle arrival_in(sim::SceneHandle scene) const;
  // Empty inside a wall.
  RegionHandle region_at(sim::SceneHandle scene, Vec3 point) const;
  RegionHandle region_of_player(const World& world) const;
  const std::vector<ObjectHandle>& exits_from(RegionHandle region) const {
    return exits_[region.index()];
  }

  // Both give the nearest place in each region, in the order of the regions.
  std::vector<Stance> in_reach_of(const World& world, ObjectHandle object) const;
  std::vector<Stance> within(const sim::Object& object, double distance) const;

 private:
  std::vector<Stance> nearest(const sim::Object& object, const Box& area,
                              const std::function<bool(Vec3)>& is_near_enough) const;

  std::vector<Region> regions_;
  std::vector<std::vector<ObjectHandle>> exits_;  // By region.
  std::vector<Floor> floors_;                     // By scene.
  std::vector<ObjectHandle> breached_;
  std::vector<std::optional<Vec3>> spawns_;  // By scene.
};

}  // namespace satchel::analysis
