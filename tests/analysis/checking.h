#pragma once

#include <fmt/format.h>

#include "protocol/commands/edit/check.h"
#include "scenario/runner.h"
#include "scenario/writer.h"
#include "tests/support.h"

namespace satchel::testing {

using analysis::Finding;
using analysis::Report;
using analysis::Rule;

inline std::vector<Finding> findings_of(const Report& report, Rule rule) {
  std::vector<Finding> found;
  std::ranges::copy_if(report.findings, std::back_inserter(found),
                       [&](const Finding& finding) { return finding.rule == rule; });
  return found;
}

// As a scenario file, the way that a user would run it.
inline ::testing::AssertionResult passes(const analysis::Witness& witness, const Project& project) {
  const std::string text = scenario::write_scenario({.steps = scenario::steps_of(witness)});
  const std::optional<scenario::Failure> failure =
      scenario::run_scenario(scenario::Scenario::read("witness.yaml", text), project);
  if (!failure) return ::testing::AssertionSuccess();
  return ::testing::AssertionFailure()
         << "line " << failure->line << ": " << failure->message << '\n'
         << text;
}

}  // namespace satchel::testing
