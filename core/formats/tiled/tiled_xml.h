#pragma once

#include "base/json/value.h"

namespace satchel::formats {

// Converts a Tiled map, tileset or template in XML to the JSON that Tiled would have written for
// it.
Document tiled_json_from_xml(std::string xml);

// Parses a file that a map or a world refers to, which may be XML or JSON whatever its name is.
Document parse_tiled_part(std::string text);

}  // namespace satchel::formats
