#pragma once

#include "formats/file_format.h"

namespace satchel::formats {

// Tables in JSON, which may have comments and trailing commas, or one object on each line.
extern const FileFormat kJsonFormat;

// The `parse` function of every format whose files are JSON.
Document parse_json_file(const fs::path& path, std::string text);

}  // namespace satchel::formats
