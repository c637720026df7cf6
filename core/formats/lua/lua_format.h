#pragma once

#include "formats/file_format.h"

namespace satchel::formats {

// Lua is read as a script, and written as a module that returns the items by id.
extern const FileFormat kLuaFormat;

}  // namespace satchel::formats
