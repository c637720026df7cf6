#pragma once

#include "cli/arguments/invocation.h"
#include "cli/export/output_file.h"

namespace satchel::cli {

struct Exported {
  Project project;
  bool was_written = false;
};

// Writes the whole project. If the file is the one that the database follows, this moves the base.
Exported export_project(Invocation& invocation, const OutputFile& output);

}  // namespace satchel::cli
