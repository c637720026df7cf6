#pragma once

#include "base/os/files.h"
#include "formats/tables/table_rules.h"

namespace satchel::importer {

enum class FileKind : std::uint8_t { workbook, delimited, json, tiled_xml, script };

// Which reader a file is for. Its extension decides. A pipe, a .txt file and a name with no
// extension say nothing, and are told by their content. Any other extension is refused as
// `invalid`, unless the rules or the content leave no doubt.
FileKind kind_of_file(const fs::path& file, std::string_view bytes,
                      const formats::TableArea& rules);

}  // namespace satchel::importer
