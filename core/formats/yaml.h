#pragma once

#include <map>
#include <string>

#include "base/json/value.h"

namespace satchel::formats {

// Maps the offset at which each scalar or list starts to the offset at which it ends, so that it
// can be rewritten in place. Block scalars, aliases and others that cannot simply be replaced are
// left out.
using Extents = std::map<std::size_t, std::size_t>;

// Parses one document as YAML 1.2, in which `no` is text and `010` is ten. Throws `invalid` with
// the line.
Document parse_yaml(std::string text, Extents* extents = nullptr);

}  // namespace satchel::formats
