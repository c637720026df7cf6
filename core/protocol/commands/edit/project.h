#pragma once

#include "model/project/project_file.h"

// These are in a header because the CLI and imports send and read them.
namespace satchel::protocol {

struct ProjectSummary {
  std::string hash;
  std::int64_t items = 0;
  std::int64_t objects = 0;
  std::int64_t loot_tables = 0;
  std::int64_t recipes = 0;
  std::int64_t scripts = 0;
  Profile profile{};

  static ProjectSummary of(const Project& project);
  static void describe(Fields<ProjectSummary>& fields);
};

struct RevisionParams {
  std::optional<std::int64_t> revision;

  static void describe(Fields<RevisionParams>& fields);
};

// Counts every kind of record together, except the settings.
struct ProjectImported : Tally {
  std::string hash;

  static void describe(Fields<ProjectImported>& fields);
};

}  // namespace satchel::protocol
