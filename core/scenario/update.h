#pragma once

#include "scenario/scenario.h"

namespace satchel::scenario {

struct Updated {
  std::string text;
  std::int64_t expectations = 0;
};

// Returns the scenario's text with each outdated literal replaced by the actual value, and
// everything else unchanged. Returns nothing unless the new text passes, because a refusal, a
// missing event or a failed comparison needs a person to look at it.
std::optional<Updated> update_scenario(const Scenario& scenario, const Project& project);

}  // namespace satchel::scenario
