#pragma once

#include <memory>

#include "sim/world/world.h"

namespace satchel::script {

// Loads a project's scripts for one play session, and returns null if it has none. A failure, here
// or later in a hook, is a `script_error` that names the script and the line.
std::shared_ptr<sim::Hooks> load_scripts(const Project& project);

// Throws `invalid` at `path` if the script does not compile.
void check_syntax(const Script& script, const Path& path);

}  // namespace satchel::script
