#pragma once

#include "formats/file_format.h"

namespace satchel::formats {

// Source code with a constant for each item id, so that a game which names a removed item does not
// compile.
extern const FileFormat kCppFormat;
extern const FileFormat kCsharpFormat;
extern const FileFormat kGdscriptFormat;

}  // namespace satchel::formats
