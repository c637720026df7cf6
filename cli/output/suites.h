#pragma once

#include "cli/arguments/invocation.h"
#include "scenario/suite.h"

// What the verbs that play scenarios share.
namespace satchel::cli {

// Returns a copy of the project, which keeps its name if it has one. The lock is released at once,
// so that a long run blocks no other command. A project that is behind its files is refused if any
// of the scenarios would play on it.
Project current_project(const Invocation& invocation, const std::vector<fs::path>& scenarios,
                        std::optional<std::string>& name);

// From --jobs, --shard, --filter and --update. Refuses a --junit that would replace another file.
scenario::SuiteOptions suite_options(const Invocation& invocation);

// Prints the result, and writes --junit. Returns the exit status.
int report_suite(const Invocation& invocation, const scenario::SuiteResult& suite);

}  // namespace satchel::cli
