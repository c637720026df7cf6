#pragma once

#include "formats/file_format.h"

namespace satchel::formats {

// Excel workbooks.
extern const FileFormat kXlsxFormat;

}  // namespace satchel::formats
