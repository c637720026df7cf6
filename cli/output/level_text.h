#pragma once

#include "cli/output/console.h"
#include "importer/reading/level_report.h"

namespace satchel::cli {

// What an import found in one level.
void print_level(const Console& out, const importer::LevelReport& level);

}  // namespace satchel::cli
