#pragma once

#include "experiment/distribution.h"
#include "experiment/variation.h"
#include "scenario/outcome.h"
#include "scenario/scenario.h"

// One scenario, run over many seeds and over values of some fields.
namespace satchel::experiment {

struct SweepPlan {
  static constexpr std::int64_t kMostRuns = 1'000'000'000;
  static constexpr std::size_t kMostCases = 10'000;

  std::int64_t first_seed = 0;
  std::int64_t seeds = 1;
  std::vector<Variation> variations;  // Every combination of their values is a case.
  std::vector<std::string> measures;  // In the final state: dotted paths, or JSON pointers.
  std::int64_t shard = 1;             // From 1. Seeds are dealt out in turn.
  std::int64_t shards = 1;
  std::size_t jobs = 1;
  // Called from any thread, with the runs so far and the total.
  std::function<void(std::size_t, std::size_t)> on_progress;
};

struct SweepCase {
  Map<FreeValue> set;
  std::int64_t runs = 0;
  std::int64_t passed = 0;
  double pass_rate = 0;
  std::optional<std::int64_t> first_failing_seed;
  std::optional<scenario::Failure> failure;
  Map<Distribution> values;

  static void describe(Fields<SweepCase>& fields);
};

struct SweepResult {
  std::string scenario;
  std::string fingerprint;
  std::int64_t first_seed = 0;
  std::int64_t seeds = 0;
  std::int64_t shard = 1;
  std::int64_t shards = 1;
  std::vector<SweepCase> cases;

  static void describe(Fields<SweepResult>& fields);
};

// The result does not depend on the number of jobs. Throws if the plan does not suit the scenario.
SweepResult run_sweep(const scenario::Scenario& scenario, const Project& project,
                      const SweepPlan& plan);

// Combines shards into exactly the result that one sweep would have given. Throws unless it is
// given every shard, once each.
SweepResult merge_shards(const std::vector<SweepResult>& shards);

}  // namespace satchel::experiment
