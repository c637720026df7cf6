#pragma once

#include "base/json/value.h"
#include "cli/output/console.h"

namespace satchel::cli {

// Still JSON, but indented and coloured, with whatever is short enough kept on one line.
std::string pretty_json(const Console& console, Value value);

}  // namespace satchel::cli
