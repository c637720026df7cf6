#pragma once

#include <string>
#include <vector>

#include "base/json/value.h"

namespace satchel::formats {

struct PathMatch {
  Value value;
  std::string key;  // What each * stood for, with dots between.
};

// The values at a path. Its steps have dots or slashes between them, and each is a key, an index,
// * for every member, or [key=value] for the members that have that value.
std::vector<PathMatch> values_at(Value root, std::string_view path);

}  // namespace satchel::formats
