#pragma once

#include "cli/arguments/invocation.h"
#include "cli/arguments/verb.h"

namespace satchel::cli {

// Prints each problem on its own line, and then a summary. With --format json it prints the reply
// envelope instead.
void print_error(const Invocation& invocation, const Error& error);
void print_warning(const Invocation& invocation, const std::string& warning);

// The flag that makes errors and warnings also print workflow commands, which GitHub shows beside
// the file.
Argument github_flag();
// Prints only the workflow commands, and only if that flag was given.
void annotate(const Invocation& invocation, std::string_view level, const Problems& problems);

}  // namespace satchel::cli
