#pragma once

#include <string>
#include <vector>

#include "base/json/value.h"

namespace satchel::formats {

struct PathMatch {
  Value value;
  std::string key;  // The keys that each * matched, joined with dots.
};

// Finds the values at a path such as "data.items" or "sheets/[name=items]/lines". Steps are
// separated by dots or slashes. Each is a key, an index, * for every member, or [key=value] for the
// members that have that value.
std::vector<PathMatch> values_at(Value root, std::string_view path);

}  // namespace satchel::formats
