#pragma once

#include "protocol/dispatch/client.h"
#include "scenario/matcher.h"
#include "scenario/outcome.h"
#include "scenario/scenario.h"

namespace satchel::scenario {

// A step that has been sent and answered. An `expect` is sent as a play.state.
struct Exchange {
  const ScenarioStep& step;
  const protocol::Request& request;
  const protocol::Reply& reply;
  protocol::Client& client;  // The run's own, for further questions.
};

// Ways to vary a run, and to watch it.
struct RunOptions {
  // In place of that of every play.start.
  std::optional<std::int64_t> seed;
  // Just before each play.start, so that edits made here win over the scenario's own.
  std::function<void(protocol::Client&)> before_start;
  // Literal expectations in the scenario's own file that no longer hold are added here, and the
  // run goes on.
  std::vector<Discrepancy>* outdated = nullptr;

  protocol::TickWatcher after_tick;
  // Before the step's checks, so it also sees the step that fails. A Failure ends the run.
  std::function<std::optional<Failure>(const Exchange&)> after_step;
  // Whether the run passed or failed.
  std::function<void(protocol::Client&)> at_end;
};

// Runs the steps on a copy of the project, in memory, up to the first that fails. What the
// options' functions throw is passed on.
std::optional<Failure> run_scenario(const Scenario& scenario, const Project& project,
                                    const RunOptions& options = {});

}  // namespace satchel::scenario
