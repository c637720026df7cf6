#include "scenario/update.h"

#include "base/json/json.h"
#include "base/text/text.h"
#include "formats/yaml.h"
#include "scenario/runner.h"
#include "scenario/writer.h"

namespace satchel::scenario {

std::optional<Updated> update_scenario(const Scenario& scenario, const Project& project) {
  std::vector<Discrepancy> outdated;
  if (run_scenario(scenario, project, {.outdated = &outdated})) return std::nullopt;

  // JSON is YAML too, so one parser finds the extents in either.
  const ScenarioSource& source = scenario.sources.front();
  const bool is_yaml = lowercase(source.path.extension().string()) != ".json";
  Updated updated{std::string(source.document.source())};
  formats::Extents extents;
  formats::parse_yaml(updated.text, &extents);

  std::map<std::size_t, std::string, std::greater<>> from_the_end;
  for (const Discrepancy& discrepancy : outdated)
    from_the_end[discrepancy.expected.offset()] = discrepancy.actual;
  for (const auto& [start, actual] : from_the_end) {
    if (!extents.contains(start)) return std::nullopt;
    // A block list may stand level with its key, and a flow list may not.
    const bool was_block_list = std::string_view(updated.text).substr(start).starts_with("- ");
    updated.text.replace(
        start, extents[start] - start,
        (was_block_list ? "  " : "") + spelt(parse_json(actual).root(), {is_yaml, true}));
    ++updated.expectations;
  }
  if (run_scenario(Scenario::read(source.path, updated.text), project)) return std::nullopt;
  return updated;
}

}  // namespace satchel::scenario
