#pragma once

#include "formats/tables/sheets/grid.h"

namespace satchel::formats {

// The rows below a header that hold records, and not comments, headings, totals or footnotes.
struct DataRows {
  std::vector<std::size_t> rows;
  std::vector<std::string> notes;
  // Rows that may or may not be records, each with the reason.
  std::vector<std::pair<std::size_t, std::string>> doubts;
};

// If no `end` is given, it also looks for notes below the table, and leaves them out.
DataRows find_data_rows(const Grid& grid, const std::vector<std::string>& headers,
                        std::size_t first, std::optional<std::size_t> end);

}  // namespace satchel::formats
