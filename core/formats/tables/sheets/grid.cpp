#include "formats/tables/sheets/grid.h"

#include <algorithm>

namespace satchel::formats {
namespace {

constexpr std::size_t kLetters = 26;

}  // namespace

void Grid::read(std::size_t row, std::span<Cell> out) const {
  const auto spans = std::span(cells).subspan(row_starts[row], std::min(width(row), out.size()));
  const auto end =
      std::ranges::transform(spans, out.begin(), [&](Span span) { return cell_at(span); });
  std::fill(end.out, out.end(), Cell{Cell::Kind::blank});
}

std::size_t Grid::filled_cells(std::size_t row) const {
  std::size_t count = 0;
  for (std::size_t column = 0; column < width(row); ++column)
    count += at(row, column).is_filled() ? 1 : 0;
  return count;
}

std::string column_letters(std::size_t column) {
  return (column < kLetters ? "" : column_letters(column / kLetters - 1)) +
         static_cast<char>('A' + column % kLetters);
}

std::optional<std::size_t> column_index(std::string_view letters) {
  std::size_t number = 0;
  for (const char letter : letters) {
    const auto digit = static_cast<std::size_t>((letter | ' ') - 'a');
    if (digit >= kLetters) return std::nullopt;
    number = number * kLetters + digit + 1;
  }
  return number == 0 || letters.size() > 3 ? std::nullopt : std::optional(number - 1);
}

}  // namespace satchel::formats
