#pragma once

#include "analysis/finding.h"
#include "sim/world/world.h"

// The analysis behind `satchel check`. It finds what a project's content makes impossible, or
// possible by mistake. Each folder is one stage:
//
// geometry/ cuts each scene into regions. model/ turns a game into a Petri net. search/ answers
// questions about that net. replay/ plays the answers in the real simulation. findings/ asks the
// questions and words the results.
namespace satchel::analysis {

// A running game that the analysis drives with ordinary play commands. It is an interface because
// commands belong to the protocol layer, which is above this one.
class Game {
 public:
  Game() = default;
  Game(const Game&) = delete;
  Game& operator=(const Game&) = delete;
  virtual ~Game() = default;

  virtual const sim::World& world() const = 0;
  // Runs one play command. If the game refuses it, this throws and the game is unchanged.
  virtual void send(std::string_view command, const std::string& params) = 0;
};

// Begins a game of the project in a scene, with seed 0.
using NewGame = std::function<std::unique_ptr<Game>(const std::string& scene)>;

struct CheckOptions {
  static constexpr std::int64_t kDefaultBudget = 200;

  std::optional<std::string> scene;
  std::int64_t budget = kDefaultBudget;
  bool walkthroughs = false;

  static void describe(Fields<CheckOptions>& fields);
};

// Looks for every kind of finding except broken saves.
Report check(const Project& project, const NewGame& new_game, const CheckOptions& options = {});

// Loads one save, and adds to `warnings` whatever no longer fits in its bags. Throws if the save
// does not load.
using LoadGame = std::function<std::unique_ptr<Game>(std::vector<std::string>& warnings)>;

// Reports the saves that do not load, that have too much in a bag, or that have no way to an exit.
// The keys of `saves` are their names.
Report check_saves(const Project& project, const Map<LoadGame>& saves,
                   const CheckOptions& options = {});

}  // namespace satchel::analysis
