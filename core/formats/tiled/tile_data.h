#pragma once

#include <cstdint>
#include <vector>

#include "base/json/value.h"

namespace satchel::formats {

// A Tiled layer's or chunk's `count` tile ids, with their flip flags. `layer` says how they are
// encoded: as a list, CSV, or Base64 that may be compressed. Throws `invalid` if they do not add
// up.
std::vector<std::uint32_t> decode_tiles(Value data, Value layer, std::size_t count);

}  // namespace satchel::formats
