#pragma once

#include "scenario/matcher.h"
#include "scenario/outcome.h"
#include "scenario/scenario.h"

namespace satchel {

// Runs the steps on a copy of the project, in memory, up to the first that fails.
// With `outdated`, literal expectations in the scenario's own file that no longer hold are added
// to it instead, and the run goes on.
std::optional<Failure> run_scenario(const Scenario& scenario, const Project& project,
                                    std::vector<Finding>* outdated = nullptr);

}  // namespace satchel
