#include "conformance/scenarios.h"

#include <fmt/format.h>

#include "base/text/text.h"
#include "protocol/sessions/session.h"
#include "scenario/runner.h"

namespace satchel::conformance {
namespace {

// Why the adapter cannot be given this step.
std::optional<std::string> obstacle_in(const scenario::Exchange& exchange,
                                       const Abilities& abilities) {
  const std::string& command = exchange.request.command;
  if (!command.starts_with("play.") || command == "play.state") return std::nullopt;
  if (!abilities.has(command)) return fmt::format("the adapter has no {}", command);
  const Value params = exchange.request.params.value();
  if (params["session"].is_text() && params["session"].text() != protocol::kDefaultSession)
    return "an adapter has only the default session";
  if (params["state"].exists() && !abilities.has(Feature::level))
    return "the adapter lacks the feature level";
  const Project project = exchange.client.snapshot();
  const std::optional<Item> item = project.find<Item>(params["item"].text());
  if (const auto lacking = item ? abilities.lacks(*item, project.rules()) : std::nullopt)
    return fmt::format("{} needs the feature {}", quote(item->id), name_of(*lacking));
  return std::nullopt;
}

scenario::Failure failure_at(const scenario::ScenarioStep& step,
                             const std::vector<Divergence>& divergences) {
  scenario::Failure failure = scenario::Failure::of(step.source->error(
      step.whole, fmt::format("the adapter differs from Satchel after {}", step.command->name)));
  for (const Divergence& divergence : divergences) {
    failure.mismatches.push_back(
        {divergence.dotted_path(), failure.line, divergence.satchel.json, divergence.adapter.json});
  }
  return failure;
}

// Plays one scenario on both sides, or sets `skipped` if the adapter does not support it.
std::optional<scenario::Failure> play(Adapter& adapter, const scenario::Scenario& scenario,
                                      const Project& project, std::optional<std::string>& skipped) {
  Trace trace;
  std::vector<const scenario::ScenarioStep*> steps;
  std::optional<std::string> obstacle;
  scenario::RunOptions watching;
  watching.after_step = [&](const scenario::Exchange& exchange) {
    if (!obstacle) obstacle = obstacle_in(exchange, adapter.abilities());
    if (obstacle) return std::nullopt;
    if (auto turn =
            turn_of(exchange.request, exchange.reply, exchange.client, adapter.abilities())) {
      trace.push_back(std::move(*turn));
      steps.push_back(&exchange.step);
    }
    return std::nullopt;
  };
  if (std::optional<scenario::Failure> failure =
          scenario::run_scenario(scenario, project, watching)) {
    failure->message = "Satchel itself fails this scenario: " + failure->message;
    return failure;
  }
  skipped = trace.empty() ? obstacle.value_or("it plays no game") : obstacle;
  if (skipped) return std::nullopt;
  const std::optional<Disagreement> disagreement = adapter.play(trace);
  if (!disagreement) return std::nullopt;
  return failure_at(*steps[disagreement->turn], disagreement->divergences);
}

}  // namespace

scenario::SuiteResult run_suite_on(Adapter& adapter, const std::vector<fs::path>& files,
                                   const Project& project, scenario::SuiteOptions options) {
  Map<std::optional<std::string>> skipped;
  options.jobs = 1;
  options.play = [&](const scenario::Scenario& scenario, const Project& own) {
    return play(adapter, scenario, own,
                skipped[repair_utf8(scenario.sources.front().path.string())]);
  };
  scenario::SuiteResult suite = scenario::run_suite(files, project, options);
  for (scenario::Outcome& outcome : suite.scenarios) {
    if (!skipped[outcome.file]) continue;
    outcome.status = scenario::Verdict::skipped;
    outcome.reason = skipped[outcome.file];
    --suite.passed;
    ++suite.skipped;
  }
  return suite;
}

}  // namespace satchel::conformance
