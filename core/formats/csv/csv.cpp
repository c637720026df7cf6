#include "formats/csv/csv.h"

#include <algorithm>
#include <cstring>

#include "formats/tables/columns/cell_numbers.h"

namespace satchel::formats {
namespace {

// Splits text into cells. It makes sure that the text ends in a line break and a NUL, so no search
// needs a bounds check.
class Splitter {
 public:
  Splitter(Grid& grid, char delimiter)
      : grid_(grid), delimiter_(delimiter), cell_ends_{delimiter, '\n', '\r', '\0'} {
    if (!grid_.text.empty() && grid_.text.back() != '\n') grid_.text += '\n';
  }

  std::size_t position() const { return position_; }

  // False at the end of the text, or at a fault.
  bool read_row() {
    if (position_ >= grid_.text.size()) return false;
    for (char* at = &grid_.text[position_];; ++at) {
      at = skip_spaces(at);
      at = is_quoted(at) ? read_quoted(at) : read_bare(at);
      if (grid_.fault) return false;
      if (*at == delimiter_) continue;
      if (at[0] == '\r' && at[1] == '\n') ++at;
      grid_.end_row();
      position_ = at + 1 - grid_.text.data();
      return true;
    }
  }

 private:
  bool ends_cell(char c) const { return c == delimiter_ || c == '\n' || c == '\r'; }

  char* skip_spaces(char* at) const {
    while ((*at == ' ' || *at == '\t') && *at != delimiter_) ++at;
    return at;
  }

  // `"Lucky" coin` starts with a quote, but is plain text.
  bool is_quoted(char* at) const {
    if (*at != '"') return false;
    for (++at; *at != '"'; ++at) {
      if (ends_cell(*at)) return true;
    }
    return at[1] == '"' || ends_cell(*skip_spaces(at + 1));
  }

  // This and read_quoted return the position after the cell.
  char* read_bare(char* at) {
    char* const end = at + std::strcspn(at, cell_ends_.data());
    add_cell({at, end});
    return end;
  }

  // Unescapes the cell in place: a doubled quote becomes one, and every line break becomes \n.
  char* read_quoted(char* at) {
    char* const start = ++at;
    char* end = start;
    while (true) {
      const std::size_t plain = std::strcspn(at, "\"\r");
      std::memmove(end, at, plain);
      at += plain;
      end += plain;
      if (*at == '\0' || (at[0] == '"' && at[1] != '"')) break;
      const bool is_pair = at[0] == '"' || at[1] == '\n';
      *end++ = *at == '"' ? '"' : '\n';
      at += is_pair ? 2 : 1;
    }
    if (*at == '"' && ends_cell(*skip_spaces(at + 1))) {
      add_cell({start, end});
      return skip_spaces(at + 1);
    }
    grid_.fault = {.message =
                       "a cell opens with a quote that does not close it; close it, and write any "
                       "quote inside it twice",
                   .row = static_cast<std::int64_t>(grid_.rows()) + 1,
                   .column = std::to_string(grid_.cells.size() - grid_.row_starts.back() + 1)};
    return at;
  }

  void add_cell(std::string_view cell) {
    const bool failed = cell.starts_with('#') && is_formula_error(cell);
    grid_.cells.push_back(grid_.span_of(cell, failed ? Cell::Kind::fault : Cell::Kind::text));
  }

  Grid& grid_;
  const char delimiter_;
  const std::array<char, 4> cell_ends_;
  std::size_t position_ = 0;  // Of the next row.
};

}  // namespace

Grid split_csv(std::string text, char delimiter, std::size_t most_rows) {
  constexpr std::size_t kBytesPerCell = 8;
  Grid grid{std::move(text)};
  if (most_rows == SIZE_MAX) grid.cells.reserve(grid.text.size() / kBytesPerCell);
  Splitter splitter(grid, delimiter);
  while (grid.rows() < most_rows && splitter.read_row()) {
  }
  return grid;
}

// The splitter writes over its copy of the text, so line breaks are counted in the original.
std::vector<std::int64_t> first_lines_of_rows(const std::string& text, char delimiter) {
  Grid grid{text};
  Splitter splitter(grid, delimiter);
  std::vector<std::int64_t> lines{1};
  for (std::size_t start = 0; splitter.read_row(); start = splitter.position()) {
    const auto row = std::string_view(text).substr(start, splitter.position() - start);
    lines.push_back(lines.back() + std::ranges::count(row, '\n'));
  }
  return lines;
}

}  // namespace satchel::formats
