#pragma once

#include "formats/tables/sheets/grid.h"

namespace satchel::formats {

// Splits delimited text in place. A quote inside a bare cell is just a quote, as in `5" nail`; but
// a quoted cell that is not closed properly ends the reading, because it would swallow other rows.
// libcsv can only be strict about both, or about neither.
Grid split_csv(std::string text, char delimiter, std::size_t most_rows = SIZE_MAX);

// The line on which each row starts, from 1. The row of a fault is the last.
std::vector<std::int64_t> first_lines_of_rows(const std::string& text, char delimiter);

}  // namespace satchel::formats
