#pragma once

#include <optional>
#include <string>

#include "model/project/record_tree.h"

namespace satchel {

// What else tells an object from the others: `"chest" in scene "cellar"`, or its place if it has no
// name. Nothing for other records, or for an object whose short id says enough.
std::optional<std::string> describe_object(const Record& record);

// For messages: `item "herb"`, `object 12`, `object 12 "chest"`.
std::string label_of(const Record& record);

}  // namespace satchel
