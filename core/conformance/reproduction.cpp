#include "conformance/reproduction.h"

#include <fmt/format.h>

#include "protocol/views/state_view.h"
#include "scenario/matcher.h"

namespace satchel::conformance {
namespace {

// Satchel's values, nested by their paths from `depth` on. Paths that share a key are neighbours.
void write_nested(std::span<const Divergence> rest, std::size_t depth, JsonWriter& json) {
  if (rest.front().path.size() == depth) return json.raw(rest.front().satchel.json);
  json.open_map();
  while (!rest.empty()) {
    const std::string& key = rest.front().path[depth];
    const std::size_t sharing = std::ranges::count_if(
        rest, [&](const Divergence& divergence) { return divergence.path[depth] == key; });
    write_nested(rest.first(sharing), depth + 1, json.key(key));
    rest = rest.subspan(sharing);
  }
  json.close_map();
}

std::string pattern_of(std::span<const Divergence> divergences, std::size_t depth) {
  std::string text;
  JsonWriter json(text);
  if (!divergences.empty()) write_nested(divergences, depth, json);
  return text;
}

// Builds a scenario's check of the reply's result from the divergences in it. Those that a scenario
// cannot express, such as an unknown id being absent, are left out. It is empty if none remain.
std::string check_of(const protocol::Reply& reply, const Type& type, const Project& project,
                     std::vector<Divergence> divergences, std::size_t depth) {
  const Document actual = parse_json(reply.json);
  std::erase_if(divergences, [&](const Divergence& divergence) {
    const Document expected = parse_json(pattern_of({&divergence, 1}, depth));
    scenario::Matcher matcher(project);
    return !matcher.inspect(expected.root(), type).empty() ||
           !matcher.compare(expected.root(), actual.root()["result"], type).empty();
  });
  return pattern_of(divergences, depth);
}

}  // namespace

scenario::ScenarioText scenario_of(const Trial& trial, const std::vector<Divergence>& divergences) {
  protocol::LocalClient client(store::memory_storage(trial.project));
  client.workspace().set_for_developers();
  protocol::Reply reply = client.send({{"play.start"}});
  scenario::ScenarioText scenario{.steps = {{"play.start"}}};
  for (const TrialStep& step : trial.steps) {
    const Document params = parse_json(step.params_json());
    reply = client.send({{std::string(step.command), protocol::Params(params.root())}});
    scenario.steps.push_back({std::string(step.command), step.params_json()});
    if (reply.error) scenario.steps.back().error = reply.error->code;
  }

  scenario::StepText& last = scenario.steps.back();
  std::vector<Divergence> in_result = divergences;
  std::erase_if(in_result, [](const Divergence& found) { return found.path.front() != "result"; });
  last.result =
      check_of(reply, protocol::find_command(last.command).result(), trial.project, in_result, 1);

  std::vector<std::string> theirs;
  theirs.reserve(divergences.size());
  for (const Divergence& divergence : divergences)
    theirs.push_back(fmt::format("{} = {}", divergence.dotted_path(), divergence.adapter.json));
  scenario.name = fmt::format("{} after {}", divergences.front().dotted_path(), last.command);
  scenario.description = fmt::format("The adapter had {}", fmt::join(theirs, ", "));

  // Where only the reply differed, the tick still gives the scenario something to check.
  const protocol::Reply state = client.send({{"play.state"}});
  const std::string expected =
      check_of(state, type_of<protocol::StateView>(), trial.project, divergences, 0);
  const Document whole = parse_json(state.json);
  const std::string tick = fmt::format(R"({{"tick":{}}})", whole.root()["result"]["tick"].text());
  scenario.steps.push_back({"expect", expected.empty() ? tick : expected});
  return scenario;
}

}  // namespace satchel::conformance
