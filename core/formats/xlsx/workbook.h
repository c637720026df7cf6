#pragma once

#include "formats/file_format.h"

namespace satchel::formats {

// Reads the sheets that the rules name. If they name none, it reads one sheet for each kind of
// record.
FileTables read_workbook_tables(std::string_view bytes, const TableRules& rules);

}  // namespace satchel::formats
