#pragma once

#include "analysis/finding.h"
#include "sim/world/world.h"

// The merge check: what a project's content makes impossible, or possible by mistake.
namespace satchel::analysis {

// A game in play, driven by the same commands as any other.
class Game {
 public:
  Game() = default;
  Game(const Game&) = delete;
  Game& operator=(const Game&) = delete;
  virtual ~Game() = default;

  virtual const sim::World& world() const = 0;
  // Throws the error of a refusal, which has changed nothing.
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

Report check(const Project& project, const NewGame& new_game, const CheckOptions& options = {});

// Throws if the save does not load. Otherwise it adds what no longer fits to `warnings`.
using LoadGame = std::function<std::unique_ptr<Game>(std::vector<std::string>& warnings)>;

// Finds the saves, by name, that do not load, that have too much in a bag, or that have no way out.
Report check_saves(const Project& project, const Map<LoadGame>& saves,
                   const CheckOptions& options = {});

}  // namespace satchel::analysis
