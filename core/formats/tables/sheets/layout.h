#pragma once

#include "formats/tables/sheets/grid.h"
#include "formats/tables/table_rules.h"

// Finds the header in a sheet as people lay it out.
namespace satchel::formats {

// The header is looked for in this many rows, because there may be titles above it.
inline constexpr std::size_t kRowsToSniff = 100;

struct Layout {
  bool is_recognised = false;  // The header has a column that identifies records.
  std::size_t columns = 0;
  std::size_t header = 0;
};

Layout find_layout(const Grid& grid, const TableRules& rules);

bool is_comment(const Grid& grid, std::size_t row, std::size_t columns);
// Whether the first column is for markers, as in `##var` and `##type`.
bool has_marker(const Grid& grid, std::size_t row);
// Whether every cell names a type: int, string, float.
bool is_type_row(const Grid& grid, std::size_t row);

}  // namespace satchel::formats
