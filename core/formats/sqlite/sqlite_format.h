#pragma once

#include "formats/file_format.h"

namespace satchel::formats {

// A SQLite database with tables of items, properties and categories.
extern const FileFormat kSqliteFormat;

}  // namespace satchel::formats
