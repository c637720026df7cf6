#pragma once

#include "model/project/project.h"

namespace satchel::analysis {

// Bounds on what one roll of a loot table gives, by item.
struct Drops {
  Map<std::int64_t> least;  // Only the items that are sure to come.
  Map<std::int64_t> most;
};

// Returns the bounds for every loot table, by its id.
Map<Drops> drops_of(const Project& project);

}  // namespace satchel::analysis
