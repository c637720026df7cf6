#pragma once

#include <optional>
#include <string>

#include "model/project/record_tree.h"

namespace satchel {

// What tells an object from the others besides its id: `"chest" in scene "cellar"`, or its position
// if it has no name. There is nothing for other records, or for an unnamed object with a short id.
std::optional<std::string> describe_object(const Record& record);

// For messages: `item "herb"`, `object 12`, `object 12 "chest"`.
std::string label_of(const Record& record);

}  // namespace satchel
