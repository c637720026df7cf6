#pragma once

#include "formats/tables/sheets/grid.h"

namespace satchel::formats {

// The rows below a header that hold records, and not comments, headings, totals or footnotes.
struct DataRows {
  std::vector<std::size_t> rows;
  std::vector<std::string> notes;
  std::vector<std::pair<std::size_t, std::string>> doubts;  // Rows that could be either.
};

// With no `end`, the table may also have text below it.
DataRows find_data_rows(const Grid& grid, const std::vector<std::string>& headers,
                        std::size_t first, std::optional<std::size_t> end);

}  // namespace satchel::formats
