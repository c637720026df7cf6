#pragma once

#include <future>

#include "scenario/scenario.h"

namespace satchel::scenario {

// The projects that scenarios start from. Scenarios mostly share their project and imports, so each
// combination is prepared once. It is safe to use from several threads.
class ScenarioProjects {
 public:
  // Whether the project that a scenario names is read, or is replaced by the current one.
  enum class Named : std::uint8_t { read, replaced };

  // `current` is for the scenarios that name none.
  explicit ScenarioProjects(const Project& current, Named named = Named::read)
      : current_(current), named_(named) {}

  // Throws if a file cannot be read or imported.
  Project project_for(const Scenario& scenario);

 private:
  using Files = std::pair<std::optional<fs::path>, std::vector<fs::path>>;

  Project prepare(const Files& files) const;

  const Project current_;
  const Named named_;
  std::mutex mutex_;
  std::map<Files, std::shared_future<Project>> prepared_;
};

}  // namespace satchel::scenario
