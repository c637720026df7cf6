#pragma once

#include "model/records/geometry.h"
#include "model/records/item.h"

namespace satchel::sim {

// Applies a tool's terrain edit to one scene's heights, which are kept by cell ("3,-1") and only
// where the ground is not level. It changes the cell it lands in, and those whose centres are
// within the tool's radius.
void reshape(Map<double>& heights, const Cast& cast, Vec3 at);

}  // namespace satchel::sim
