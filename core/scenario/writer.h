#pragma once

#include <optional>
#include <string>
#include <vector>

#include "analysis/finding.h"
#include "base/error.h"
#include "base/json/value.h"

namespace satchel::scenario {

// One step of a scenario to be written. Params and checks are JSON; empty ones are left out.
struct StepText {
  std::string command;  // Or "expect", with the state to expect as its params.
  std::string params = "{}";
  std::string result;
  std::string events;
  std::optional<ErrorCode> error;
  std::string comment;  // Goes above the step.
};

struct ScenarioText {
  std::string name;
  std::string description;
  std::optional<std::string> project;  // Relative to the file.
  std::vector<StepText> steps;
};

std::vector<StepText> steps_of(const analysis::Witness& witness);

// YAML that Scenario::read takes back as the same commands and checks.
std::string write_scenario(const ScenarioText& scenario);

struct ScalarStyle {
  bool bare_words = true;  // Whether text may go without quotes, which JSON does not allow.
  bool rounded = false;    // Whether to round to the places that a check compares.
};

// A value on one line, as a person would write it.
std::string spelt(Value value, ScalarStyle style = {});

}  // namespace satchel::scenario
