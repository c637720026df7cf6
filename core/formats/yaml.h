#pragma once

#include <map>
#include <string>

#include "base/json/value.h"

namespace satchel::formats {

// Where each scalar and list that starts at an offset ends. Those that cannot simply be replaced
// in the text, such as block scalars and aliases, are left out.
using Extents = std::map<std::size_t, std::size_t>;

// One YAML 1.2 document: `no` is text, and `010` is ten. Throws an `invalid` Error with a line.
Document parse_yaml(std::string text, Extents* extents = nullptr);

}  // namespace satchel::formats
