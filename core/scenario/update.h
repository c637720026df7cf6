#pragma once

#include "scenario/scenario.h"

namespace satchel::scenario {

struct Updated {
  std::string text;
  std::int64_t expectations = 0;
};

// The scenario's text with each outdated literal replaced by what really happens, and all else as
// it was. Nothing unless the new text passes: a refusal, a missing event or a comparison that fails
// is for a person to look at.
std::optional<Updated> update_scenario(const Scenario& scenario, const Project& project);

}  // namespace satchel::scenario
