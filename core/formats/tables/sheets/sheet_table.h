#pragma once

#include "formats/tables/sheets/grid.h"
#include "formats/tables/table_rules.h"

namespace satchel::formats {

// Finds the header and the rows of data in a grid, and passes over the titles and notes around
// them.
std::unique_ptr<Table> read_sheet_table(Grid grid, const TableRules& rules);

}  // namespace satchel::formats
