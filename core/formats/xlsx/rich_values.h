#pragma once

#include <vector>

#include "formats/xml.h"

namespace satchel::formats {

// Excel stores a picture in a cell as the error #VALUE!, with a `vm` attribute that leads to a rich
// value. It stores its newer errors, such as #SPILL!, in just the same way. This tells them apart:
// element 0 says whether `vm="1"` is a picture, and so on. It takes the roots of three parts.
std::vector<bool> find_pictures(pugi::xml_node metadata, pugi::xml_node values,
                                pugi::xml_node structures);

}  // namespace satchel::formats
