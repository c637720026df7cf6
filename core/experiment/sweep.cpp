#include "experiment/sweep.h"

#include <fmt/format.h>

#include "base/os/parallel.h"
#include "base/text/text.h"
#include "experiment/measure.h"
#include "scenario/runner.h"

namespace satchel::experiment {
namespace {

// A batch is large enough that handing it to a thread costs little, and small enough to keep every
// core busy.
constexpr std::size_t kRunsInABatch = 64;

// The results of one case's runs, kept so that the order of adding them does not matter.
class Totals {
 public:
  void add_runs(std::int64_t runs, std::int64_t passed) {
    runs_ += runs;
    passed_ += passed;
  }
  void add_failure(std::int64_t seed, std::optional<scenario::Failure> failure) {
    if (!first_failing_seed_ || seed < *first_failing_seed_)
      std::tie(first_failing_seed_, failure_) = std::pair(seed, std::move(failure));
  }
  Tallies& tallies(const std::string& measure) { return tallies_[measure]; }

  void add(const SweepCase& more) {
    add_runs(more.runs, more.passed);
    if (more.first_failing_seed) add_failure(*more.first_failing_seed, more.failure);
    for (const auto& [measure, distribution] : more.values) distribution.add_to(tallies(measure));
  }

  SweepCase summary(Map<FreeValue> set) const {
    SweepCase whole{std::move(set),
                    runs_,
                    passed_,
                    runs_ > 0 ? static_cast<double>(passed_) / static_cast<double>(runs_) : 0,
                    first_failing_seed_,
                    failure_};
    for (const auto& [measure, values] : tallies_) {
      if (!values.empty()) whole.values[measure] = Distribution::of(values);
    }
    return whole;
  }

 private:
  std::int64_t runs_ = 0;
  std::int64_t passed_ = 0;
  std::optional<std::int64_t> first_failing_seed_;
  std::optional<scenario::Failure> failure_;
  Map<Tallies> tallies_;
};

std::vector<Map<FreeValue>> cases_of(const SweepPlan& plan) {
  std::vector<Map<FreeValue>> cases(1);
  for (const Variation& variation : plan.variations) {
    if (cases.front().contains(variation.field))
      throw Error(ErrorCode::usage, fmt::format("{} is varied twice", quote(variation.field)));
    if (cases.size() * variation.values.size() > SweepPlan::kMostCases)
      throw Error(
          ErrorCode::too_large,
          "a sweep has at most " + counted(SweepPlan::kMostCases, "combination") + " of values");
    std::vector<Map<FreeValue>> longer;
    for (const Map<FreeValue>& set : cases) {
      for (const FreeValue& value : variation.values)
        longer.emplace_back(set)[variation.field] = value;
    }
    cases = std::move(longer);
  }
  if (plan.seeds > SweepPlan::kMostRuns / std::ssize(cases))
    throw Error(ErrorCode::too_large,
                "a sweep has at most " + counted(SweepPlan::kMostRuns, "run"));
  return cases;
}

// A hash of everything that decides the result, except the shard. Only shards with equal
// fingerprints can be merged.
std::string fingerprint_of(const scenario::Scenario& scenario, const Project& project,
                           const SweepPlan& plan) {
  std::string inputs = fmt::format("{} {} {} {}", project.hash().hex(), plan.first_seed, plan.seeds,
                                   encode(plan.measures));
  for (const Variation& variation : plan.variations)
    inputs += encode(variation.field) + encode(variation.values);
  for (const scenario::ScenarioStep& step : scenario.steps) inputs += to_json(step.whole);
  return Digest::of(inputs).hex();
}

class Sweep {
 public:
  Sweep(const scenario::Scenario& scenario, const Project& project, const SweepPlan& plan)
      : scenario_(scenario),
        project_(project),
        plan_(plan),
        measures_(plan.measures),
        cases_(cases_of(plan)),
        totals_(cases_.size()) {}

  std::vector<SweepCase> run() {
    // Every case is checked before any is run, so that a mistake in the last one is not found an
    // hour in.
    for (const Map<FreeValue>& set : cases_)
      play(set, plan_.first_seed, [&](protocol::Client& client) { measures_.check(client); });

    const std::size_t batches = (share() + kRunsInABatch - 1) / kRunsInABatch;
    parallel_for(cases_.size() * batches, plan_.jobs, [&](std::size_t batch) {
      run_batch(batch / batches, batch % batches * kRunsInABatch);
    });
    std::vector<SweepCase> results;
    for (std::size_t index = 0; index < cases_.size(); ++index)
      results.push_back(totals_[index].summary(cases_[index]));
    return results;
  }

 private:
  struct Run {
    std::int64_t seed = 0;
    std::optional<scenario::Failure> failure;
    std::vector<double> values;  // None if it failed before there was a game to measure.
  };

  std::size_t share() const {
    return plan_.seeds < plan_.shard ? 0 : (plan_.seeds - plan_.shard) / plan_.shards + 1;
  }

  std::optional<scenario::Failure> play(const Map<FreeValue>& set, std::int64_t seed,
                                        std::function<void(protocol::Client&)> at_end) const {
    const auto vary = [&](protocol::Client& client) {
      for (const auto& [field, value] : set) set_field(client, field, value);
    };
    return scenario::run_scenario(
        scenario_, project_, {.seed = seed, .before_start = vary, .at_end = std::move(at_end)});
  }

  void run_batch(std::size_t which, std::size_t first) {
    std::vector<Run> runs(std::min(kRunsInABatch, share() - first));
    for (Run& run : runs) {
      run.seed =
          plan_.first_seed + static_cast<std::int64_t>(first++) * plan_.shards + plan_.shard - 1;
      run.failure = play(cases_[which], run.seed,
                         [&](protocol::Client& client) { run.values = measures_.read(client); });
    }
    const std::scoped_lock lock(mutex_);
    Totals& totals = totals_[which];
    for (Run& run : runs) {
      totals.add_runs(1, run.failure ? 0 : 1);
      if (run.failure) {
        run.failure->last_events.clear();
        totals.add_failure(run.seed, std::move(run.failure));
      }
      for (std::size_t index = 0; index < run.values.size(); ++index)
        ++totals.tallies(plan_.measures[index])[run.values[index]];
    }
    done_ += runs.size();
    if (plan_.on_progress) plan_.on_progress(done_, share() * cases_.size());
  }

  const scenario::Scenario& scenario_;
  const Project& project_;
  const SweepPlan& plan_;
  const Measures measures_;
  const std::vector<Map<FreeValue>> cases_;

  std::mutex mutex_;
  std::vector<Totals> totals_;
  std::size_t done_ = 0;
};

}  // namespace

SweepResult run_sweep(const scenario::Scenario& scenario, const Project& project,
                      const SweepPlan& plan) {
  const scenario::ScenarioSource& own = scenario.sources.front();
  const auto starts = [](const scenario::ScenarioStep& step) {
    return step.command->name == "play.start";
  };
  if (std::ranges::none_of(scenario.steps, starts))
    throw own.error(own.document.root(),
                    "this scenario has no play.start, so there is nothing to seed");
  return {scenario.name.empty() ? repair_utf8(own.path.filename().string()) : scenario.name,
          fingerprint_of(scenario, project, plan),
          plan.first_seed,
          plan.seeds,
          plan.shard,
          plan.shards,
          Sweep(scenario, project, plan).run()};
}

SweepResult merge_shards(const std::vector<SweepResult>& shards) {
  SweepResult whole = shards.front();
  std::set<std::int64_t> numbers;
  std::vector<Totals> totals(whole.cases.size());
  for (const SweepResult& shard : shards) {
    if (shard.fingerprint != whole.fingerprint || shard.shards != whole.shards ||
        shard.cases.size() != totals.size()) {
      throw Error(ErrorCode::invalid,
                  fmt::format("shard {}/{} is not from the same sweep as shard {}/{}: the project, "
                              "the scenario or the options differ",
                              shard.shard, shard.shards, whole.shard, whole.shards));
    }
    if (!numbers.insert(shard.shard).second)
      throw Error(ErrorCode::invalid,
                  fmt::format("shard {}/{} is given twice", shard.shard, shard.shards));
    for (std::size_t index = 0; index < totals.size(); ++index)
      totals[index].add(shard.cases[index]);
  }
  for (std::int64_t number = 1; number <= whole.shards; ++number) {
    if (numbers.erase(number) == 0)
      throw Error(ErrorCode::invalid, fmt::format("shard {}/{} is missing", number, whole.shards));
  }
  if (!numbers.empty())
    throw Error(ErrorCode::invalid,
                fmt::format("there is no shard {}/{}", *numbers.begin(), whole.shards));
  for (std::size_t index = 0; index < totals.size(); ++index)
    whole.cases[index] = totals[index].summary(std::move(whole.cases[index].set));
  whole.shard = whole.shards = 1;
  return whole;
}

void SweepCase::describe(Fields<SweepCase>& fields) {
  fields.add("set", &SweepCase::set, "The value of each field that is varied");
  fields.add("runs", &SweepCase::runs, "One for each seed").range(0, SweepPlan::kMostRuns);
  fields.add("passed", &SweepCase::passed, "How many of them passed")
      .range(0, SweepPlan::kMostRuns);
  fields.add("pass_rate", &SweepCase::pass_rate, "From 0 to 1");
  fields.add("first_failing_seed", &SweepCase::first_failing_seed, "The lowest, if any fails");
  fields.add("failure", &SweepCase::failure, "Why that one fails").omit_default();
  fields.add("values", &SweepCase::values, "Of the state in which each run ends, by path");
}

void SweepResult::describe(Fields<SweepResult>& fields) {
  fields.add("scenario", &SweepResult::scenario, "Its name");
  fields.add("fingerprint", &SweepResult::fingerprint, "The same for the shards of one sweep")
      .required();
  fields.add("first_seed", &SweepResult::first_seed, "Of the whole sweep");
  fields.add("seeds", &SweepResult::seeds, "How many, in the whole sweep")
      .range(1, SweepPlan::kMostRuns);
  fields.add("shard", &SweepResult::shard, "Which share this is, from 1").at_least(1);
  fields.add("shards", &SweepResult::shards, "How many shares there are").at_least(1);
  fields.add("cases", &SweepResult::cases, "One for each combination of values").required();
}

}  // namespace satchel::experiment
