#include "experiment/gameplay.h"

#include "base/os/parallel.h"
#include "base/text/text.h"
#include "experiment/causes.h"
#include "experiment/narration.h"
#include "protocol/commands/edit/check.h"
#include "scenario/runner.h"
#include "scenario/scenario_projects.h"

namespace satchel::experiment {
namespace {

using analysis::Finding;

// How one run of a scenario went.
struct Playthrough {
  std::optional<scenario::Failure> failure;
  Map<FreeValue> ending;  // By dotted path.

  static Playthrough of(const scenario::Scenario& scenario, scenario::ScenarioProjects& projects);

  // Other changes may alter the numbers in a failure, and it is still the same failure.
  bool is_like(const Playthrough& other) const {
    if (!failure || !other.failure) return !failure && !other.failure && ending == other.ending;
    return failure->file == other.failure->file && failure->line == other.failure->line;
  }
};

void flatten(const std::string& path, Value value, Map<FreeValue>& values) {
  if (value.exists() && !value.is_map()) values[path] = {to_json(value)};
  if (!value.is_map()) return;
  for (const Value member : value) flatten(path + '.' + std::string(member.key()), member, values);
}

// What a player would notice: how long it took, and what they are left with.
Map<FreeValue> ending_of(protocol::Client& client) {
  const Document only = parse_json(R"({"only": ["scene", "player"]})");
  const Document reply =
      parse_json(client.send({{"play.state", protocol::Params(only.root())}}).json);
  const Value state = reply.root()["result"];
  Map<FreeValue> ending;
  for (const std::string part : {"tick", "scene"}) flatten(part, state[part], ending);
  for (const std::string part :
       {"position", "health", "armor", "items", "balances", "equipped", "stats"})
    flatten("player." + part, state["player"][part], ending);
  return ending;
}

Playthrough Playthrough::of(const scenario::Scenario& scenario,
                            scenario::ScenarioProjects& projects) {
  Playthrough run;
  try {
    run.failure = scenario::run_scenario(
        scenario, projects.project_for(scenario),
        {.at_end = [&](protocol::Client& client) { run.ending = ending_of(client); }});
  } catch (const Error& error) {
    run.failure = scenario::Failure::of(error);
  }
  return run;
}

std::vector<FieldChange> differences(const Map<FreeValue>& before, const Map<FreeValue>& after) {
  Map<FieldChange> all;
  for (const auto& [path, value] : before) all[path] = {path, value};
  for (const auto& [path, value] : after)
    all.try_emplace(path, FieldChange{path}).first->second.after = value;
  std::vector<FieldChange> changed;
  for (const auto& [path, field] : all) {
    if (field.before != field.after) changed.push_back(field);
  }
  return changed;
}

Map<Finding> findings_of(const Project& project) {
  Map<Finding> by_id;
  for (Finding& finding : protocol::check_project(project, {}).findings)
    by_id[finding.id] = std::move(finding);
  return by_id;
}

class GameplayComparer {
 public:
  GameplayComparer(const Project& before, const Project& after)
      : before_(before), after_(after), between_(before, after) {}

  std::vector<FindingEffect> findings() {
    const Map<Finding> old = findings_of(before_);
    const Map<Finding> current = findings_of(after_);
    std::vector<FindingEffect> effects;
    const auto add_missing = [&](const Map<Finding>& these, const Map<Finding>& others,
                                 ChangeKind change) {
      for (const auto& [id, finding] : these) {
        if (!others.contains(id)) effects.push_back({{}, change, finding});
      }
    };
    add_missing(current, old, ChangeKind::added);
    add_missing(old, current, ChangeKind::removed);
    std::ranges::sort(effects, {}, [](const FindingEffect& effect) {
      return std::tie(effect.change, effect.finding.severity, effect.finding.rule,
                      effect.finding.message);
    });
    for (std::size_t index = 0; index < effects.size(); ++index) {
      if (index < Effect::kMostTraced) trace(effects[index]);
      effects[index].summary = sentence_for(effects[index]);
    }
    return effects;
  }

  std::vector<ScenarioEffect> scenarios(const std::vector<scenario::Scenario>& all) const {
    std::vector<std::pair<Playthrough, Playthrough>> runs(all.size());
    scenario::ScenarioProjects old(before_, scenario::ScenarioProjects::Named::replaced);
    scenario::ScenarioProjects current(after_, scenario::ScenarioProjects::Named::replaced);
    parallel_for(all.size(), usable_cores(), [&](std::size_t index) {
      runs[index] = {Playthrough::of(all[index], old), Playthrough::of(all[index], current)};
    });

    std::vector<std::size_t> changed;
    for (std::size_t index = 0; index < all.size(); ++index) {
      if (!runs[index].first.is_like(runs[index].second)) changed.push_back(index);
    }
    std::stable_partition(changed.begin(), changed.end(), [&](std::size_t index) {
      return runs[index].second.failure.has_value();
    });
    std::vector<ScenarioEffect> effects(changed.size());
    parallel_for(changed.size(), usable_cores(), [&](std::size_t index) {
      const auto& [was, is] = runs[changed[index]];
      effects[index] = effect_on(all[changed[index]], was, is, index < Effect::kMostTraced);
    });
    return effects;
  }

 private:
  // Not every mix of old and new records is a project that can be played. Such a mix shows nothing.
  std::vector<RecordDiff> causes_of(const std::function<bool(const Subset&)>& shows,
                                    const Subset& suspects) const {
    const auto shows_if_valid = [&](const Subset& subset) {
      try {
        return shows(subset);
      } catch (const std::exception&) {
        return false;
      }
    };
    std::vector<RecordDiff> causes;
    for (const std::size_t place : between_.smallest(shows_if_valid, suspects)) {
      const Change& change = between_.changes()[place];
      causes.push_back(RecordDiff::of(change, before_, after_));
    }
    return causes;
  }

  void trace(FindingEffect& effect) {
    const Finding& finding = effect.finding;
    std::set<std::size_t> suspects;
    const auto suspect = [&](std::string_view key) {
      if (const auto place = between_.place_of(key)) suspects.insert(*place);
    };
    for (const std::string& item : finding.items) suspect(key_for(kItems, item));
    for (const std::string& recipe : finding.recipes) suspect(key_for(kRecipes, recipe));
    for (const std::int64_t object : finding.objects) suspect(object_key(object));

    const auto shows = [&](const Subset& subset) {
      auto known = found_with_.find(subset);
      if (known == found_with_.end()) {
        std::set<std::string> ids;
        for (const Finding& found : protocol::check_project(between_.with(subset), {}).findings)
          ids.insert(found.id);
        known = found_with_.emplace(subset, std::move(ids)).first;
      }
      return known->second.contains(finding.id) == (effect.change == ChangeKind::added);
    };
    effect.causes = causes_of(shows, {suspects.begin(), suspects.end()});
  }

  ScenarioEffect effect_on(const scenario::Scenario& scenario, const Playthrough& was,
                           const Playthrough& is, bool traced) const {
    const fs::path& file = scenario.sources.front().path;
    ScenarioEffect effect{
        .name = scenario.name.empty() ? repair_utf8(file.filename().string()) : scenario.name,
        .file = repair_utf8(file.string()),
        .before = was.failure ? scenario::Verdict::failed : scenario::Verdict::passed,
        .after = is.failure ? scenario::Verdict::failed : scenario::Verdict::passed,
        .failure = is.failure};
    if (!was.failure && !is.failure) effect.ending = differences(was.ending, is.ending);
    const auto shows = [&](const Subset& subset) {
      scenario::ScenarioProjects projects(between_.with(subset),
                                          scenario::ScenarioProjects::Named::replaced);
      const Playthrough run = Playthrough::of(scenario, projects);
      return was.failure && !is.failure ? !run.failure : run.is_like(is);
    };
    if (traced) effect.causes = causes_of(shows, {});
    effect.summary = sentence_for(effect);
    return effect;
  }

  const Project& before_;
  const Project& after_;
  const Between between_;
  std::map<Subset, std::set<std::string>> found_with_;  // The ids of the findings.
};

}  // namespace

Gameplay compare_gameplay(const Project& before, const Project& after,
                          const GameplayOptions& options) {
  std::vector<scenario::Scenario> scenarios;
  for (const fs::path& file : options.scenarios)
    scenarios.push_back(scenario::Scenario::read(file, read_file(file)));
  std::erase_if(scenarios, [](const scenario::Scenario& scenario) { return scenario.skip; });

  GameplayComparer comparison(before, after);
  Gameplay gameplay{std::ssize(scenarios), 0, comparison.findings(),
                    comparison.scenarios(scenarios)};
  for (const FindingEffect& effect : gameplay.findings)
    gameplay.regressions += effect.is_regression() ? 1 : 0;
  for (const ScenarioEffect& effect : gameplay.scenarios)
    gameplay.regressions += effect.is_regression() ? 1 : 0;
  return gameplay;
}

void ScenarioEffect::describe(Fields<ScenarioEffect>& fields) {
  fields.add("name", &ScenarioEffect::name, "The scenario's name");
  fields.add("file", &ScenarioEffect::file, "Its file");
  fields.add("before", &ScenarioEffect::before, "How it went on the old project");
  fields.add("after", &ScenarioEffect::after, "How it goes on the new one");
  fields.add("failure", &ScenarioEffect::failure, "Why it fails now").omit_default();
  fields.add("ending", &ScenarioEffect::ending, "What differs at its end, if it passes on both")
      .omit_default();
  Effect::describe(fields);
}

void FindingEffect::describe(Fields<FindingEffect>& fields) {
  fields.add("change", &FindingEffect::change, "Whether it is added or removed");
  fields.add("finding", &FindingEffect::finding, "As project.check gives it");
  Effect::describe(fields);
}

void Gameplay::describe(Fields<Gameplay>& fields) {
  fields.add("scenarios_run", &Gameplay::scenarios_run, "On each project");
  fields.add("regressions", &Gameplay::regressions,
             "New errors, and scenarios that have ceased to pass");
  fields.add("findings", &Gameplay::findings, "Those that came or went").any_count();
  fields.add("scenarios", &Gameplay::scenarios, "Those that go differently").any_count();
}

}  // namespace satchel::experiment
