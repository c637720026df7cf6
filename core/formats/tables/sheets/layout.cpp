#include "formats/tables/sheets/layout.h"

#include "base/text/text.h"
#include "formats/names.h"
#include "formats/tables/columns/cell_numbers.h"
#include "formats/tables/rows/row_kinds.h"

namespace satchel::formats {
namespace {

// An item may be called Key, so below a row that could be the header it takes more than one word.
bool looks_like_header(const Grid& grid, std::size_t row, bool is_widest_yet,
                       const TableRules& rules) {
  bool identifies = false;
  std::size_t fields = 0;
  std::vector<std::string> headers;
  for (std::size_t column = 0; column < grid.width(row); ++column) {
    const std::string& text = headers.emplace_back(grid.at(row, column).text);
    if (!is_widest_yet && number_style_of(text) != NumberStyle::not_a_number) return false;
    identifies = identifies || identifies_records(text, rules);
    fields += names_a_field(text) ? 1 : 0;
  }
  return kind_of(headers) != RowKind::items || (identifies && (is_widest_yet || fields > 1));
}

std::size_t usual_width(const Grid& grid, std::size_t rows) {
  std::vector<std::size_t> widths;
  for (std::size_t row = 0; row < rows; ++row) {
    if (const std::size_t filled = grid.filled_cells(row); filled != 0) widths.push_back(filled);
  }
  std::ranges::sort(widths);
  return widths.empty() ? 0 : widths[widths.size() / 2];
}

}  // namespace

// The header is the first row that has an id or name column, unless that row is so much narrower
// than the rest that it must be a title.
Layout find_layout(const Grid& grid, const TableRules& rules) {
  if (rules.header_row) {
    const auto row = static_cast<std::size_t>(*rules.header_row - 1);
    if (row >= grid.rows()) return {.header = row};
    return {looks_like_header(grid, row, true, rules), grid.filled_cells(row), row};
  }
  const std::size_t rows = std::min(grid.rows(), kRowsToSniff);
  const std::size_t usual = usual_width(grid, rows);
  Layout fallback;
  for (std::size_t row = 0; row < rows; ++row) {
    const std::size_t columns = grid.filled_cells(row);
    if (2 * columns < usual || (columns == 1 && usual > 1)) continue;
    if (is_comment(grid, row, usual) && !has_marker(grid, row)) continue;
    if (fallback.columns == 0) fallback = {false, columns, row};
    if (looks_like_header(grid, row, row == fallback.header || columns > fallback.columns, rules))
      return {true, columns, row};
  }
  return fallback;
}

// An id may start with #, so a comment also has a space after it, or nothing beside it.
bool is_comment(const Grid& grid, std::size_t row, std::size_t columns) {
  const Cell first = grid.at(row, 0);
  if (first.text.starts_with("```") || grid.banners.contains(row)) return true;
  if ((!first.text.starts_with('#') && !first.text.starts_with("//")) ||
      first.kind == Cell::Kind::fault)
    return false;
  return first.text.starts_with("# ") || first.text.starts_with("##") ||
         first.text.starts_with("// ") || (columns > 1 && grid.filled_cells(row) == 1);
}

bool has_marker(const Grid& grid, std::size_t row) {
  return is_among(grid.at(row, 0).text, "## ##var") && grid.filled_cells(row) > 1;
}

bool is_type_row(const Grid& grid, std::size_t row) {
  constexpr std::string_view kTypes =
      "int integer int32 int64 uint long short byte float double decimal number num bool boolean "
      "string str text enum list array json date datetime";
  for (std::size_t column = 0; column < grid.width(row); ++column) {
    const std::string_view text = grid.at(row, column).text;
    if (!text.empty() && !is_among(text.substr(0, text.find_first_of("[<(")), kTypes)) return false;
  }
  // `date,Date` is a fruit, and `string,String` is for a bow.
  const std::string_view first = grid.at(row, 0).text;
  const bool has_key_type =
      first.empty() || is_among(first, "int integer int32 int64 uint long number string str text");
  const std::string_view second = grid.at(row, 1).text;
  const bool is_named = first != second && equal_ignoring_case(first, second);
  return has_key_type && !is_named && grid.filled_cells(row) > 1;
}

}  // namespace satchel::formats
