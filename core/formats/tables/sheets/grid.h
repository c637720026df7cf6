#pragma once

#include <set>

#include "base/text/text.h"
#include "formats/tables/table.h"

namespace satchel::formats {

// The trimmed cells of a sheet, before anything is known about headers. Blank rows are kept, so
// that row numbers match a spreadsheet's.
struct Grid {
  // Where a cell is in the text. With no size, it is blank.
  struct Span {
    std::uint32_t start;
    std::uint32_t size : 29;
    std::uint32_t kind : 3;  // A Cell::Kind.
  };

  std::string text;
  std::vector<Span> cells;
  std::vector<std::uint32_t> row_starts{0};

  std::optional<std::string> sheet;  // In a workbook.
  std::set<std::size_t> banners;     // Rows that are one merged cell, and so are titles.
  std::set<std::size_t> hidden_rows;
  std::set<std::size_t> hidden_columns;
  std::optional<Problem> fault;  // What stopped the reading early.

  std::size_t rows() const { return row_starts.size() - 1; }
  std::size_t width(std::size_t row) const { return row_starts[row + 1] - row_starts[row]; }
  // Blank past the end of the row.
  Cell at(std::size_t row, std::size_t column) const {
    if (column >= width(row)) return {Cell::Kind::blank};
    return cell_at(cells[row_starts[row] + column]);
  }
  // Fills `out` with the first cells of the row.
  void read(std::size_t row, std::span<Cell> out) const;
  std::size_t filled_cells(std::size_t row) const;

  Cell cell_at(Span span) const {
    return {span.size == 0 ? Cell::Kind::blank : static_cast<Cell::Kind>(span.kind),
            {&text[span.start], span.size}};
  }
  // Makes the span for a cell. `part` must point into `text`.
  Span span_of(std::string_view part, Cell::Kind kind) const {
    const auto is_ink = [](char c) { return static_cast<signed char>(c) > ' '; };
    if (part.empty() || !is_ink(part.front()) || !is_ink(part.back())) part = trim(part);
    if (part.empty()) return {};
    constexpr std::uint32_t kSizeBits = (1U << 29U) - 1;
    constexpr std::uint32_t kKindBits = (1U << 3U) - 1;
    return {static_cast<std::uint32_t>(part.data() - text.data()),
            static_cast<std::uint32_t>(part.size()) & kSizeBits,
            static_cast<std::uint32_t>(kind) & kKindBits};
  }
  void end_row() { row_starts.push_back(static_cast<std::uint32_t>(cells.size())); }
};

// Converts between a column's index, from 0, and its letters in a spreadsheet: A, B … Z, AA.
std::string column_letters(std::size_t column);
std::optional<std::size_t> column_index(std::string_view letters);

}  // namespace satchel::formats
