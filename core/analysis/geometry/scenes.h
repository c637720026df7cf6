#pragma once

#include "analysis/geometry/region_map.h"

// How exits link a project's scenes.
namespace satchel::analysis {

// The active exits, in id order.
std::vector<ObjectHandle> exits_of(const World& world);

// Returns, for each scene, whether exits lead there from `home`. Locks are ignored.
std::vector<bool> scenes_linked_from(const World& world, sim::SceneHandle home);

// Returns the zone of each scene. A zone is a group of scenes between which the player can always
// go back, so leaving a zone may be for ever.
std::vector<std::size_t> zones_of(const World& world, const RegionMap& region_map);

// The exits that win a game that began in `home`. These are the exits with no destination. If there
// are none, they are the exits to a scene that has no exits; and failing that, the exits of `home`.
std::vector<ObjectHandle> endings_from(const World& world, sim::SceneHandle home);

}  // namespace satchel::analysis
