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
  protocol::Client& client;  // The client that the run uses, for further requests.
};

// Ways to vary a run, and to watch it.
struct RunOptions {
  // If set, this replaces the seed of every play.start.
  std::optional<std::int64_t> seed;
  // Called just before each play.start, so that edits made here override the scenario's own.
  std::function<void(protocol::Client&)> before_start;
  // Literal expectations in the scenario's own file that no longer hold are added here, and the
  // run goes on.
  std::vector<Discrepancy>* outdated = nullptr;

  protocol::TickWatcher after_tick;
  // Called before the step's checks, so it also sees a step that fails. Returning a Failure ends
  // the run.
  std::function<std::optional<Failure>(const Exchange&)> after_step;
  // Called at the end, whether the run passed or failed.
  std::function<void(protocol::Client&)> at_end;
};

// Runs the steps on a copy of the project, in memory, up to the first that fails. What the
// options' functions throw is passed on.
std::optional<Failure> run_scenario(const Scenario& scenario, const Project& project,
                                    const RunOptions& options = {});

}  // namespace satchel::scenario
