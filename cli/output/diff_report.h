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

// For a pull request. It stays short enough for a comment, and says what it leaves out.
std::string markdown_of(const ProjectDiff& diff);

}  // namespace satchel::cli
