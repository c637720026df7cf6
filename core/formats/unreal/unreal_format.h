#pragma once

#include "formats/file_format.h"

namespace satchel::formats {

// A data table as Unreal's editor writes one. The row names are under the header ---, and each
// member of the row struct has a column. Arrays, maps and structs are in Unreal's text form.
extern const FileFormat kUnrealFormat;

}  // namespace satchel::formats
