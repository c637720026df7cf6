#pragma once

#include "conformance/adapter.h"
#include "scenario/suite.h"

namespace satchel::conformance {

// Plays each scenario in Satchel, which must pass it, and then on the adapter, which must agree
// after every step. One that asks for more than the adapter can do is skipped, and says what.
scenario::SuiteResult run_suite_on(Adapter& adapter, const std::vector<fs::path>& files,
                                   const Project& project, scenario::SuiteOptions options);

}  // namespace satchel::conformance
