#pragma once

#include <cstdint>
#include <vector>

#include "base/json/value.h"

namespace satchel::formats {

// Decodes the tile ids of a layer or a chunk, with their flip flags. `layer` says how they are
// encoded: as a list, CSV, or Base64 that may be compressed. Throws `invalid` unless there are
// exactly `count` of them.
std::vector<std::uint32_t> decode_tiles(Value data, Value layer, std::size_t count);

}  // namespace satchel::formats
