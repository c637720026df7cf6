#pragma once

#include "analysis/finding.h"
#include "base/os/files.h"
#include "experiment/record_diff.h"
#include "scenario/outcome.h"

// What a change to the content does to play, and which of its records do it.
namespace satchel::experiment {

struct Effect {
  // The fewest changed records that have this effect by themselves. Only the first kMostTraced
  // effects are traced, and this is empty for the rest.
  std::vector<RecordDiff> causes;
  std::string summary;  // The causes and the effect, as one sentence.

  static constexpr std::size_t kMostTraced = 50;

  template <class T>
  static void describe(Fields<T>& fields) {
    fields.add("causes", &Effect::causes, "The fewest changed records that have this effect");
    fields.add("summary", &Effect::summary, "The causes and the effect, in a sentence")
        .any_length();
  }
};

// A scenario whose outcome changed: it now passes, now fails, fails differently, or leaves the
// player in a different state.
struct ScenarioEffect : Effect {
  std::string name;
  std::string file;
  scenario::Verdict before{};
  scenario::Verdict after{};
  std::optional<scenario::Failure> failure;
  std::vector<FieldChange> ending;

  bool is_regression() const {
    return before == scenario::Verdict::passed && after == scenario::Verdict::failed;
  }

  static void describe(Fields<ScenarioEffect>& fields);
};

struct FindingEffect : Effect {
  ChangeKind change{};
  analysis::Finding finding;

  bool is_regression() const {
    return change == ChangeKind::added && finding.severity == analysis::Severity::error;
  }

  static void describe(Fields<FindingEffect>& fields);
};

struct Gameplay {
  std::int64_t scenarios_run = 0;
  std::int64_t regressions = 0;
  std::vector<FindingEffect> findings;
  std::vector<ScenarioEffect> scenarios;

  static void describe(Fields<Gameplay>& fields);
};

struct GameplayOptions {
  std::vector<fs::path> scenarios;  // Each runs on both projects, whichever project it names.
};

// Throws if a scenario cannot be read.
Gameplay compare_gameplay(const Project& before, const Project& after,
                          const GameplayOptions& options);

}  // namespace satchel::experiment
