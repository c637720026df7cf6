#pragma once

#include "cli/arguments/invocation.h"
#include "cli/arguments/verb.h"

namespace satchel::cli {

// Each problem on its own line, then a summary; or the envelope, under --format json.
void print_error(const Invocation& invocation, const Error& error);
void print_warning(const Invocation& invocation, const std::string& warning);

// With this flag, both also print workflow commands, which GitHub shows beside the file.
Argument github_flag();
// Prints only those, and only with the flag.
void annotate(const Invocation& invocation, std::string_view level, const Problems& problems);

}  // namespace satchel::cli
