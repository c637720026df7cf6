#pragma once

#include "cli/arguments/invocation.h"
#include "scenario/suite.h"

// What the verbs that play scenarios share.
namespace satchel::cli {

// A copy of the project, and its name if there is one. The lock is let go at once, so that a long
// run holds nobody up. It must not be stale if any of the scenarios will play on it.
Project current_project(const Invocation& invocation, const std::vector<fs::path>& scenarios,
                        std::optional<std::string>& name);

// From --jobs, --shard, --filter and --update. Refuses a --junit that would replace another file.
scenario::SuiteOptions suite_options(const Invocation& invocation);

// Prints the result, and writes --junit. Returns the exit status.
int report_suite(const Invocation& invocation, const scenario::SuiteResult& suite);

}  // namespace satchel::cli
