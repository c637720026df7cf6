#include "formats/tables/columns/number_typos.h"

#include <fmt/format.h>

#include "base/text/text.h"
#include "base/text/unicode.h"
#include "formats/tables/columns/cell_text.h"

namespace satchel::formats {
namespace {

bool is_word(const Cell& cell) {
  return cell.kind == Cell::Kind::text && !means_none(cell.text) &&
         number_style_of(cell.text) == NumberStyle::not_a_number;
}

bool could_be_mistyped_number(std::string_view text) {
  return is_ascii(text) && text.find_first_of(" \n") == std::string_view::npos;
}

}  // namespace

Problems find_number_typos(const Table& table, std::size_t column, const ColumnSurvey& survey) {
  const std::size_t words = survey.count(NumberStyle::not_a_number);
  if (words == 0) return {};
  // One or two numbers beside a phrase do not show that the column is for numbers.
  constexpr std::size_t kNumbersToBeSure = 3;
  const bool is_sure = survey.filled - words >= kNumbersToBeSure;

  Problems slips;
  std::vector<Cell> cells(table.headers.size());
  for (std::size_t row = 0; row < table.rows(); ++row) {
    table.read(row, cells);
    const Cell& cell = cells[column];
    if (!is_word(cell) || !(is_sure || could_be_mistyped_number(cell.text))) continue;
    slips.push_back(table.problem(
        row, column,
        fmt::format("{} is not a number, in a column of numbers; mend it or leave it blank. If the "
                    "column is text, say so with --text {}, or with `type: text` in a mapping",
                    quote(cell.text), quote(table.headers[column]))));
  }
  return slips;
}

}  // namespace satchel::formats
