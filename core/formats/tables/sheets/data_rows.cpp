#include "formats/tables/sheets/data_rows.h"

#include <fmt/format.h>

#include <cmath>

#include "base/text/number.h"
#include "base/text/text.h"
#include "formats/tables/columns/cell_numbers.h"
#include "formats/tables/sheets/layout.h"

namespace satchel::formats {
namespace {

bool is_small(char c) { return c >= 'a' && c <= 'z'; }
bool is_capital(char c) { return c >= 'A' && c <= 'Z'; }

// Whether the text is a word such as "Total", in one of the commonest languages of spreadsheets.
bool is_label_of_totals(std::string_view text) {
  constexpr auto kLabels = std::to_array<std::string_view>(
      {"total", "totals", "subtotal", "sub-total", "grand total", "sum", "summe", "gesamt",
       "ergebnis", "totale", "totaal", "Итог", "Итого", "合计", "合計", "汇总", "集計"});
  if (text.ends_with(':')) text.remove_suffix(1);
  // Many ids end in a digit, and no label does.
  if (text.empty() || (text.back() >= '0' && text.back() <= '9')) return false;
  return std::ranges::any_of(kLabels, [&](std::string_view label) {
    return label.size() == text.size() && equal_ignoring_case(label, text);
  });
}

class Sifter {
 public:
  Sifter(const Grid& grid, const std::vector<std::string>& headers)
      : grid_(grid), headers_(headers) {}

  DataRows run(std::size_t first, std::optional<std::size_t> end) {
    for (std::size_t row = first; row < std::min(grid_.rows(), end.value_or(SIZE_MAX)); ++row) {
      if (!is_blank(row)) found_.rows.push_back(row);
    }
    const bool ids_have_hashes = std::ranges::all_of(
        found_.rows, [&](std::size_t row) { return start_of(row).starts_with('#'); });
    drop("comments or repeated headers", [&](std::size_t row) {
      return is_comment(grid_, row, headers_.size()) || repeats_header(row) ||
             (!ids_have_hashes && is_commented_out(row));
    });
    if (!end) drop_footer();
    drop_totals();
    doubt_headings();
    return std::move(found_);
  }

 private:
  std::string_view start_of(std::size_t row) const { return grid_.at(row, 0).text; }
  bool stands_alone(std::size_t row) const {
    return !start_of(row).empty() && grid_.filled_cells(row) == 1;
  }

  template <class Test>
  void drop(std::string_view what, const Test& is_dropped) {
    std::vector<std::size_t> dropped;
    std::erase_if(found_.rows, [&](std::size_t row) {
      if (!is_dropped(row)) return false;
      dropped.push_back(row);
      return true;
    });
    if (!dropped.empty())
      found_.notes.push_back(fmt::format("skipped {} of {}, from row {}",
                                         counted(dropped.size(), "row"), what,
                                         dropped.front() + 1));
  }

  // Cells to the side of a workbook's table do not stop a row from being blank.
  bool is_blank(std::size_t row) const {
    for (std::size_t column = 0; column < (grid_.sheet ? headers_.size() : grid_.width(row));
         ++column) {
      if (grid_.at(row, column).is_filled()) return false;
    }
    return true;
  }

  bool repeats_header(std::size_t row) const {
    for (std::size_t column = 0; column < headers_.size(); ++column) {
      if (grid_.at(row, column).text != headers_[column]) return false;
    }
    return headers_.size() > 1;
  }

  // `#axe,5` is a row that has been commented out, but `#1,5` has the id "#1".
  bool is_commented_out(std::size_t row) const {
    const Cell first = grid_.at(row, 0);
    return first.text.starts_with("//") ||
           (first.kind == Cell::Kind::text && first.text.size() > 1 && first.text[0] == '#' &&
            (is_small(first.text[1]) || is_capital(first.text[1])));
  }

  // Drops notes below the table. They are recognised as a phrase alone in its row, after a gap, in
  // a column whose other cells are single words.
  void drop_footer() {
    std::vector<std::size_t>& rows = found_.rows;
    const auto prose = std::ranges::find_if(
        rows, [&](std::size_t row) { return start_of(row).find(' ') != std::string_view::npos; });
    if (prose == rows.end() || prose == rows.begin() || headers_.size() < 2 ||
        *(prose - 1) + 1 == *prose || !stands_alone(*prose))
      return;
    if (std::all_of(prose, rows.end(),
                    [&](std::size_t row) { return grid_.filled_cells(row) == 1; })) {
      found_.notes.push_back(
          fmt::format("skipped the text below the table, from row {}", *prose + 1));
      rows.erase(prose, rows.end());
    } else {
      doubt(*prose, *(prose - 1), "this is text, not a record");
    }
  }

  void doubt(std::size_t row, std::size_t row_before, std::string_view what) {
    found_.doubts.emplace_back(
        row, fmt::format("{}; start it with #, or end the table with --last-row {}", what,
                         row_before + 1));
  }

  double amount(std::size_t row, std::size_t column) const {
    const std::string_view text = grid_.at(row, column).text;
    return parse_double(read_number(text, number_style_of(text) == NumberStyle::comma ? ',' : '.')
                            .value_or("0"))
        .value_or(0);
  }

  bool has_only_a_label_of_totals(std::size_t row) const {
    std::size_t labels = 0;
    for (std::size_t column = 0; column < headers_.size(); ++column) {
      const std::string_view text = grid_.at(row, column).text;
      if (text.empty() || number_style_of(text) != NumberStyle::not_a_number) continue;
      if (!is_label_of_totals(text) || ++labels > 1) return false;
    }
    return labels == 1;
  }

  // An item may be called "total", so the row must also add up one of the columns: since the last
  // such row, or from the top.
  void drop_totals() {
    std::vector<double> section(headers_.size());
    std::vector<double> all(headers_.size());
    std::vector<std::size_t> unsummed;
    drop("totals", [&](std::size_t row) {
      if (has_only_a_label_of_totals(row)) {
        bool adds_up = false;
        for (std::size_t column = 1; column < headers_.size(); ++column) {
          for (const std::size_t above : unsummed) section[column] += amount(above, column);
          for (const double sum : {section[column], all[column] + section[column]})
            adds_up |= sum != 0 && std::abs(sum - amount(row, column)) <= 1e-6 * std::abs(sum);
        }
        unsummed.clear();
        if (adds_up) {
          for (std::size_t column = 0; column < headers_.size(); ++column)
            all[column] += std::exchange(section[column], 0);
          return true;
        }
      }
      unsummed.push_back(row);
      return false;
    });
  }

  bool starts_another_table(std::size_t row) const {
    if (headers_.size() < 2 || start_of(row) != headers_.front() || grid_.filled_cells(row) < 2)
      return false;
    for (std::size_t column = 0; column < grid_.width(row); ++column) {
      if (number_style_of(grid_.at(row, column).text) != NumberStyle::not_a_number) return false;
    }
    return true;
  }

  // Notes rows that may be section headings, such as WEAPONS alone in its row, in a table whose
  // records are not in capitals.
  void doubt_headings() {
    const auto shouts = [&](std::size_t row) {
      return grid_.at(row, 0).kind == Cell::Kind::text &&
             std::ranges::none_of(start_of(row), is_small) &&
             std::ranges::count_if(start_of(row), is_capital) > 2;
    };
    const auto is_quiet_record = [&](std::size_t row) {
      return std::ranges::any_of(start_of(row), is_small) && !stands_alone(row);
    };
    const bool records_are_quiet = std::ranges::any_of(found_.rows, is_quiet_record);
    std::size_t before = 0;
    for (const std::size_t row : found_.rows) {
      if (starts_another_table(row))
        doubt(row, before, "this looks like the header of another table");
      if (records_are_quiet && shouts(row) && stands_alone(row))
        found_.doubts.emplace_back(row,
                                   "this looks like a heading; start it with # or, if it is a "
                                   "record, fill in another cell");
      before = row;
    }
  }

  const Grid& grid_;
  const std::vector<std::string>& headers_;
  DataRows found_;
};

}  // namespace

DataRows find_data_rows(const Grid& grid, const std::vector<std::string>& headers,
                        std::size_t first, std::optional<std::size_t> end) {
  return Sifter(grid, headers).run(first, end);
}

}  // namespace satchel::formats
