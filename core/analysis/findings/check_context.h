#pragma once

#include "analysis/check.h"
#include "analysis/model/game_model.h"

namespace satchel::analysis {

// The state of one check of one project: what every rule works from, and where its findings go.
struct CheckContext {
  CheckContext(const Project& checked, NewGame starter, const CheckOptions& given);

  ProjectIndex project_index() { return {region_map, summary, capacity_probe}; }
  // Runs a search on a budget of its own. If that runs out, it reports an error and returns false.
  // `for_what` is hashed into that finding's id.
  bool search(std::string_view for_what, const std::function<void(Budget&)>& work);

  const Project& project;
  const NewGame new_game;
  const CheckOptions& options;
  const World placed;  // Every object as the project has it, and no player.
  const RegionMap region_map;
  const ContentSummary summary;
  CapacityProbe capacity_probe;
  Reporter reporter;
};

// A game that has just begun in one scene, with its model.
struct CheckedLevel {
  CheckedLevel(CheckContext& context, std::string scene_name, Budget& budget);

  const World& world() const { return game->world(); }

  std::string scene;
  std::unique_ptr<Game> game;
  sim::SceneHandle home;
  GameModel model;
};

// What a firing sequence takes for granted, worded to follow "unless".
struct Doubts {
  bool empty() const { return key.empty(); }

  std::string text;
  // The same with short labels, for grouping findings and making ids that survive a renaming.
  std::string key;
};

Doubts doubts_on(const World& world, const GameModel& model, const FiringSequence& sequence,
                 Fact goal);

// Whether the game can still be won from a model's first marking.
struct Winnability {
  static Winnability of(const World& world, const GameModel& model, Budget& budget);

  bool is_sure = false;
  // If it is not sure, what would let it be won. This is empty if nothing would.
  Doubts doubts;
};

// The rules, each in the file of its name. `scenes` flags the scenes that this level is to report
// on, so that no scene is reported twice.
void find_unreachable(CheckContext& context, const CheckedLevel& level,
                      const std::vector<bool>& scenes);
void find_dead_ends(CheckContext& context, const CheckedLevel& level);
void find_profit_loops(CheckContext& context, std::span<const ObjectHandle> shops);
void find_undecided(CheckContext& context, const CheckedLevel& level,
                    const std::vector<bool>& scenes);
void find_unobtainable(CheckContext& context, const std::set<std::string>& recipes_made);

}  // namespace satchel::analysis
