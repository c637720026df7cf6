#pragma once

#include "cli/output/console.h"
#include "importer/importer.h"

namespace satchel::cli {

// How each file was read, and what changed.
void print_import(const Console& out, const importer::Imported& imported, bool dry_run);

}  // namespace satchel::cli
