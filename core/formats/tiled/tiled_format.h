#pragma once

#include "formats/file_format.h"

namespace satchel::formats {

// Maps and worlds of the Tiled level editor, in XML or JSON.
extern const FileFormat kTiledFormat;

}  // namespace satchel::formats
