#pragma once

#include "analysis/check.h"

namespace satchel::protocol {

struct SourcesParams {
  std::vector<std::string> items;
  std::vector<std::int64_t> objects;

  static void describe(Fields<SourcesParams>& fields);
};

struct SourcesResult {
  Map<SourcePlace> items;
  Map<SourcePlace> objects;

  static void describe(Fields<SourcesResult>& fields);
};

// What project.check does, for callers in this process.
analysis::Report check_project(const Project& project, const analysis::CheckOptions& options);

}  // namespace satchel::protocol
