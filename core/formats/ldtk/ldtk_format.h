#pragma once

#include "formats/file_format.h"

namespace satchel::formats {

// Projects of the LDtk level editor, with their levels inside them or in separate files.
extern const FileFormat kLdtkFormat;

}  // namespace satchel::formats
