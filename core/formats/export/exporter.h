#pragma once

#include "formats/file_format.h"
#include "model/project/project.h"

// Writes the item table in the forms that engines and designers load. The same content always gives
// the same bytes.
namespace satchel::formats {

struct ExportOptions {
  // Both lists name fields or properties. If `fields` is empty, all of them are wanted.
  std::vector<std::string> fields;
  std::vector<std::string> without;
  std::optional<TableRules> map;  // Gives a sheet its columns and headers.
};

// The format must be one that can be written. Throws `invalid` for items that it cannot hold.
std::string export_items(const Project& project, const FileFormat& format,
                         const ExportOptions& options);

}  // namespace satchel::formats
