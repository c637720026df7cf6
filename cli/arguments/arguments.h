#pragma once

#include <span>

#include "cli/arguments/invocation.h"
#include "cli/arguments/verb.h"

namespace satchel::cli {

// Fills in the invocation, even as far as it can before throwing a `usage` Error. Returns the verb
// to run, or null after printing help or the version.
const Verb* parse_arguments(std::span<char*> words, const std::vector<Verb>& verbs,
                            Invocation& invocation);

}  // namespace satchel::cli
