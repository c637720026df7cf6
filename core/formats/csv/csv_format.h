#pragma once

#include "formats/file_format.h"

namespace satchel::formats {

// Delimited text. The two are read alike, since the delimiter is worked out from the content.
extern const FileFormat kCsvFormat;
extern const FileFormat kTsvFormat;

}  // namespace satchel::formats
