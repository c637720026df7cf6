#pragma once

#include "conformance/reference_game.h"
#include "scenario/writer.h"

namespace satchel::conformance {

// The trial as a scenario that Satchel passes. It checks Satchel's refusals, and the values in
// which the adapter differed.
scenario::ScenarioText scenario_of(const Trial& trial, const std::vector<Divergence>& divergences);

}  // namespace satchel::conformance
