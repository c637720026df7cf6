#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/error.h"

namespace satchel {

// Delimited text split into rows of trimmed cells, in place. Blank rows are kept, so that row
// numbers match a spreadsheet's. A quote inside a bare cell is just a quote, as in `5" nail`; but a
// quoted cell that is not closed properly ends the reading, because it would swallow other rows.
// libcsv can only be strict about both, or about neither.
class Csv {
 public:
  Csv(std::string text, char delimiter, std::size_t most_rows = SIZE_MAX);

  std::size_t rows() const { return row_starts_.size() - 1; }
  std::size_t width(std::size_t row) const { return row_starts_[row + 1] - row_starts_[row]; }
  // Empty past the end of the row.
  std::string_view cell(std::size_t row, std::size_t column) const {
    if (column >= width(row)) return {};
    const Span span = cells_[row_starts_[row] + column];
    return {&text_[span.start], span.size};
  }
  // The bad quoting that stopped it, if any.
  const std::optional<Problem>& fault() const { return fault_; }

 private:
  struct Span {
    std::uint32_t start;
    std::uint32_t size;
  };

  bool ends_cell(std::size_t at) const;
  bool is_quoted(std::size_t at) const;
  std::size_t skip_spaces(std::size_t at) const;
  // Each returns the position after the cell.
  std::size_t read_bare(std::size_t at);
  std::size_t read_quoted(std::size_t at);
  void add_cell(std::size_t start, std::size_t end);

  std::string text_;
  char delimiter_;
  std::vector<Span> cells_;
  std::vector<std::uint32_t> row_starts_{0};
  std::optional<Problem> fault_;
};

}  // namespace satchel
