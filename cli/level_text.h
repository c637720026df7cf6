#pragma once

#include "cli/console.h"
#include "importer/level_report.h"

namespace satchel::cli {

// What an import found in one level.
void print_level(const Console& out, const LevelReport& level);

}  // namespace satchel::cli
