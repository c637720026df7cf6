#pragma once

#include "formats/tables/sheets/grid.h"

namespace satchel::formats {

// Splits delimited text in place. A quote inside a bare cell is just a quote, as in `5" nail`; but
// a quoted cell that is not closed properly ends the reading, because it would swallow other rows.
// libcsv can only be strict about both, or about neither.
Grid split_csv(std::string text, char delimiter, std::size_t most_rows = SIZE_MAX);

// Returns the line on which each row starts, counting from 1. If a row is malformed, the list ends
// with it.
std::vector<std::int64_t> first_lines_of_rows(const std::string& text, char delimiter);

}  // namespace satchel::formats
