#pragma once

#include "cli/output/console.h"
#include "experiment/gameplay.h"

namespace satchel::cli {

// How two projects differ.
struct ProjectDiff {
  std::vector<experiment::RecordDiff> records;
  std::optional<experiment::Gameplay> gameplay;

  static void describe(Fields<ProjectDiff>& fields);
};

void print_diff(const Console& out, const ProjectDiff& diff);
void print_gameplay(const Console& out, const experiment::Gameplay& gameplay);

// Formats the diff as a comment for a pull request. If it must be cut short, it says how much is
// left out.
std::string markdown_of(const ProjectDiff& diff);

}  // namespace satchel::cli
