#pragma once

#include "cli/arguments/invocation.h"

// The sides of a comparison, each with its sources.
namespace satchel::cli {

// The project that other verbs would use. It must not be stale.
Project current_version(const Invocation& invocation);

// A file; a revision of the current database, as 12, @12, @ or @-1; or a git revision.
Project read_version(const Invocation& invocation, const std::string& name);

// The same, but a commit that does not build counts as empty, with a warning. Otherwise the change
// that mends it could never pass.
Project read_old_version(const Invocation& invocation, const std::string& name);

}  // namespace satchel::cli
