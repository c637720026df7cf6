#include "formats/tables/sheets/sheet_table.h"

#include <fmt/format.h>

#include "base/json/locator.h"
#include "base/text/text.h"
#include "formats/tables/columns/cell_numbers.h"
#include "formats/tables/sheets/data_rows.h"
#include "formats/tables/sheets/layout.h"
#include "formats/tables/unused.h"

namespace satchel::formats {
namespace {

// The header and the rows of data in a grid, without the titles and notes around them.
class SheetTable final : public Table {
 public:
  SheetTable(Grid grid, const TableRules& rules)
      : grid_(std::move(grid)), header_(find_layout(grid_, rules).header) {
    sheet = grid_.sheet.value_or("");
    title = sheet;
    if (grid_.fault) problems.push_back(*grid_.fault);
    if (header_ >= grid_.rows() || grid_.filled_cells(header_) == 0) {
      throw_if_any(problems);
      throw Error(ErrorCode::invalid,
                  rules.header_row
                      ? fmt::format("row {} is empty, so it cannot be the header", header_ + 1)
                      : "it is empty: a table needs at least a header row");
    }
    if (header_ > 0 && !rules.header_row)
      notes.push_back(fmt::format("the header is in row {}", header_ + 1));
    const std::size_t below = read_headers(rules);
    find_rows(rules.first_row ? std::max<std::size_t>(below, *rules.first_row - 1)
                              : after_type_row(below),
              rules.last_row);
    if (!rules.last_column) fit_widths();
    if (has_marker(grid_, header_)) find_margin();
    note_hidden_cells();
    note_cells_beside(below, rules.last_row.value_or(grid_.rows()));
  }

  std::size_t rows() const override { return rows_.size(); }

  void read(std::size_t row, std::span<Cell> cells) const override {
    grid_.read(rows_[row], cells);
  }

  std::int64_t number_of(std::size_t row) const override {
    return static_cast<std::int64_t>(rows_[row]) + 1;
  }

  Problem place(std::optional<std::size_t> row, std::optional<std::size_t> column) const override {
    Problem found{.row = row ? number_of(*row) : static_cast<std::int64_t>(header_) + 1};
    if (column) {
      const bool has_header = *column < headers.size() && !headers[*column].empty();
      found.column = has_header    ? headers[*column]
                     : grid_.sheet ? column_letters(*column)
                                   : std::to_string(*column + 1);
    }
    if (grid_.sheet)
      found.cell = fmt::format("{}!{}{}", sheet, column_letters(column.value_or(0)), found.row);
    return found;
  }

 private:
  // Returns the index of the first row below the headers.
  std::size_t read_headers(const TableRules& rules) {
    for (std::size_t column = 0; column < grid_.width(header_); ++column)
      headers.emplace_back(grid_.at(header_, column).text);
    while (headers.back().empty()) headers.pop_back();
    if (rules.last_column) {
      const std::optional<std::size_t> last = column_index(*rules.last_column);
      if (!last)
        throw Error(ErrorCode::invalid, "the last column must be given by its letters, not " +
                                            quote(*rules.last_column));
      headers.resize(std::min(headers.size(), *last + 1));
    }
    if (headers.size() > kMaxColumns)
      throw Error(ErrorCode::too_large,
                  fmt::format("it has more than {}", counted(kMaxColumns, "column")));

    // A header can take two rows: "resist" is merged across "fire" and "ice", and "id" is merged
    // down both rows.
    const std::size_t below = header_ + 1;
    const auto is_merged_across = [](const std::string& left, const std::string& right) {
      return !left.empty() && left == right;
    };
    if (below == grid_.rows() ||
        std::ranges::adjacent_find(headers, is_merged_across) == headers.end() ||
        grid_.at(below, 0).text != headers.front() || has_marker(grid_, header_))
      return below;
    for (std::size_t column = 0; column < headers.size(); ++column) {
      const std::string_view part = grid_.at(below, column).text;
      if (!part.empty() && part != headers[column]) headers[column] += fmt::format(".{}", part);
    }
    return below + 1;
  }

  // A row of labels may stand between the header and the types.
  std::size_t after_type_row(std::size_t first) {
    for (std::size_t row = first; row < std::min(first + 2, grid_.rows()); ++row) {
      if (is_type_row(grid_, row)) {
        notes.push_back(
            row == first
                ? fmt::format("skipped row {}, which gives types", row + 1)
                : fmt::format("skipped rows {} and {}, which give labels and types", row, row + 1));
        return row + 1;
      }
      for (std::size_t column = 0; column < grid_.width(row); ++column) {
        if (number_style_of(grid_.at(row, column).text) != NumberStyle::not_a_number) return first;
      }
    }
    return first;
  }

  void find_rows(std::size_t first, std::optional<std::size_t> end) {
    DataRows found = find_data_rows(grid_, headers, first, end);
    rows_ = std::move(found.rows);
    std::ranges::move(found.notes, std::back_inserter(notes));
    for (auto& [row, doubt] : found.doubts)
      problems.push_back(
          problem(std::ranges::lower_bound(rows_, row) - rows_.begin(), 0, std::move(doubt)));
  }

  // Checks the lengths of rows in delimited text, where a wrong length suggests a stray delimiter.
  // A workbook's rows simply end at their last value.
  void fit_widths() {
    std::size_t short_rows = 0;
    for (std::size_t index = 0; index < rows_.size(); ++index) {
      const std::size_t width = grid_.width(rows_[index]);
      if (grid_.sheet) headers.resize(std::max(headers.size(), width));
      short_rows += !grid_.sheet && width < headers.size() ? 1 : 0;
      for (std::size_t column = headers.size(); column < width; ++column) {
        const Cell cell = grid_.at(rows_[index], column);
        if (!cell.is_filled()) continue;
        problems.push_back(problem(
            index, column,
            quote(cell.text) + " is past the last header; put quotes round a cell that holds the "
                               "separator, or give the column a header"));
        break;
      }
    }
    if (short_rows > 0)
      notes.push_back(counted(short_rows, "row") +
                      " ended early; the missing cells were read as blank");
  }

  // In a sheet whose first column holds markers such as ##var, a column with no header is for
  // remarks. A merged header there names several values, which are numbered.
  void find_margin() {
    margin.push_back(0);
    for (std::size_t column = 1, repeats = 1; column < headers.size(); ++column) {
      if (headers[column].empty()) margin.push_back(column);
      const bool is_repeat =
          !headers[column].empty() && headers[column] == grid_.at(header_, column - 1).text;
      repeats = is_repeat ? repeats + 1 : 1;
      if (repeats > 1) headers[column] += fmt::format("_{}", repeats);
    }
  }

  // Hidden rows and columns are read, and noted in the report. A spreadsheet's filter also hides
  // rows, so hiding one does not mean that it should be left out.
  void note_hidden_cells() {
    std::vector<std::size_t> rows;
    std::ranges::set_intersection(grid_.hidden_rows, rows_, std::back_inserter(rows));
    if (!rows.empty())
      notes.push_back(
          fmt::format("the sheet hides {}, from row {}; hidden rows are read like others",
                      counted(rows.size(), "row"), rows.front() + 1));
    std::vector<std::string_view> columns;
    for (const std::size_t column : grid_.hidden_columns) {
      if (column < headers.size() && !headers[column].empty())
        columns.emplace_back(headers[column]);
    }
    if (!columns.empty())
      notes.push_back(fmt::format("the sheet hides {}: {}; hidden columns are read like others",
                                  counted(columns.size(), "column"), fmt::join(columns, ", ")));
  }

  // Notes the cells that were not read because they are past the last column asked for, or in a row
  // that is not part of the table.
  void note_cells_beside(std::size_t first, std::size_t end) {
    std::set<std::size_t> columns;
    for (std::size_t row = first; row < std::min(end, grid_.rows()); ++row) {
      for (std::size_t column = headers.size(); column < grid_.width(row); ++column) {
        if (grid_.at(row, column).is_filled()) columns.insert(column);
      }
    }
    std::vector<std::string> letters;
    std::ranges::transform(columns, std::back_inserter(letters), column_letters);
    if (const Note note = passed_over("outlying column", letters)) notes.push_back(*note);
  }

  Grid grid_;
  std::size_t header_;
  std::vector<std::size_t> rows_;
};

}  // namespace

std::unique_ptr<Table> read_sheet_table(Grid grid, const TableRules& rules) {
  const bool is_workbook = grid.sheet.has_value();
  auto table = std::make_unique<SheetTable>(std::move(grid), rules);
  table->may_use_decimal_comma = is_workbook;
  return table;
}

}  // namespace satchel::formats
