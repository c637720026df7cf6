#pragma once

#include "analysis/geometry/region_map.h"
#include "analysis/model/trades.h"
#include "analysis/search/slice.h"

namespace satchel::analysis {

// What is worked out once for a project, and shared by the models of all its games.
struct ProjectIndex {
  const RegionMap& region_map;
  const ContentSummary& summary;
  CapacityProbe& capacity_probe;
};

// Something that the player should be able to reach: a pickup, a container, an item in a container,
// or an exit.
struct CheckTarget {
  ObjectHandle object;
  Fact fact;  // True once it can be taken, opened or gone through.
  // Set if it could not be had wherever it lay, such as an item too heavy to carry. It then has no
  // fact.
  std::optional<Reason> ruled_out;
};

// A game at one moment, as a Petri net with its first marking. The first facts of the net are the
// regions of the region map, each true once the player has reached it.
struct GameModel {
  // `home` is the scene where the game began.
  GameModel(const World& world, sim::SceneHandle home, const ProjectIndex& project_index,
            Budget& budget);

  static Fact reached(RegionHandle region) { return Fact(region.index()); }

  PetriNet net;
  Marking start;
  // The transitions that the content promises.
  TransitionSet certain;
  // All transitions, including those with a doubt, such as a script's gifts and lucky drops.
  TransitionSet optimistic;

  std::vector<CheckTarget> targets;
  // By recipe id: a fact that is true once the recipe has been made.
  Map<Fact> recipes;
  // The useful items that do not fit in an empty bag, and why.
  std::map<ResourceHandle, Reason> too_heavy;

  // The exits that win the game (see `endings_from`), and the fact that taking one makes true.
  std::vector<ObjectHandle> endings;
  Fact won;
};

}  // namespace satchel::analysis
