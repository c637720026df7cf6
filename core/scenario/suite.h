#pragma once

#include "base/os/files.h"
#include "model/project/project.h"
#include "scenario/outcome.h"
#include "scenario/scenario.h"

namespace satchel::scenario {

struct SuiteOptions {
  std::size_t jobs = 1;
  std::size_t shard = 1;  // From 1.
  std::size_t shards = 1;
  std::string filter;  // Part of a name or a path, in any case.
  bool update = false;
  // If set, this runs each scenario in place of run_scenario, so that a caller can watch the runs.
  // It is called from any thread.
  std::function<std::optional<Failure>(const Scenario&, const Project&)> play;
  // Called from any thread, with the scenarios run so far and the total.
  std::function<void(std::size_t, std::size_t)> on_progress;
};

// The files given, and those named *.scenario.* in the folders given, sorted. Throws if a path has
// none.
std::vector<fs::path> find_scenarios(const std::vector<fs::path>& paths);

// Finds the scenarios in and below a project's folder, skipping hidden folders. Throws if there are
// none.
std::vector<fs::path> scenarios_of_project(const fs::path& project);

// `project` is for the scenarios that name none. The result does not depend on the number of jobs.
SuiteResult run_suite(const std::vector<fs::path>& files, const Project& project,
                      const SuiteOptions& options);

}  // namespace satchel::scenario
