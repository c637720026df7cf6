#pragma once

#include <span>

#include "cli/arguments/invocation.h"
#include "cli/arguments/verb.h"

namespace satchel::cli {

// Fills in the invocation and returns the verb to run, or null after printing help or the version.
// If it throws a `usage` Error, the invocation still has what was parsed, such as --format.
const Verb* parse_arguments(std::span<char*> words, const std::vector<Verb>& verbs,
                            Invocation& invocation);

}  // namespace satchel::cli
