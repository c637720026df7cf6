#pragma once

#include "base/fields.h"

namespace satchel {

// How one level was read.
struct LevelReport {
  std::string file;
  std::string level;
  std::string scene;
  Map<std::int64_t> counts;
  std::vector<std::string> wall_layers;
  Map<std::int64_t> unmapped;

  static void describe(Fields<LevelReport>& fields);
};

}  // namespace satchel
