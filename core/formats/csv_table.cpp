#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "base/number.h"
#include "base/text.h"
#include "formats/columns.h"
#include "formats/csv.h"
#include "formats/table.h"

namespace satchel {
namespace {

constexpr std::size_t kRowsToSniff = 100;
constexpr std::size_t kBytesToSniff = 256 << 10;

std::size_t filled_cells(const Csv& csv, std::size_t row) {
  std::size_t count = 0;
  for (std::size_t column = 0; column < csv.width(row); ++column)
    count += csv.cell(row, column).empty() ? 0 : 1;
  return count;
}

// An id may start with #, so a comment also has a space after it, or nothing beside it.
bool is_comment(const Csv& csv, std::size_t row, std::size_t columns) {
  const std::string_view first = csv.cell(row, 0);
  if (first.starts_with("```")) return true;
  if ((!first.starts_with('#') && !first.starts_with("//")) || is_formula_error(first))
    return false;
  return first.starts_with("# ") || first.starts_with("##") || first.starts_with("// ") ||
         (columns > 1 && filled_cells(csv, row) == 1);
}

struct Layout {
  bool names_items = false;  // The header has an id or a name column.
  std::size_t columns = 0;
  std::size_t header = 0;
  char delimiter = ',';
};

// An item may be called Key, so below a row that could be the header it takes more than one word.
bool looks_like_header(const Csv& csv, std::size_t row, bool is_widest_yet,
                       const TableOptions& options) {
  bool identifies = false;
  std::size_t fields = 0;
  for (std::size_t column = 0; column < csv.width(row); ++column) {
    const std::string_view text = csv.cell(row, column);
    if (!is_widest_yet && spelling_of(text) != Spelling::not_a_number) return false;
    identifies = identifies || identifies_items(text, options);
    fields += names_a_field(text) ? 1 : 0;
  }
  return identifies && (is_widest_yet || fields > 1);
}

// The header is the first row that has an id or name column, unless that row is so much narrower
// than the rest that it must be a title.
Layout sniff(std::string_view text, char delimiter, const TableOptions& options) {
  const std::size_t fixed = options.header_row.value_or(0);
  const Csv csv(std::string(text.substr(0, kBytesToSniff)), delimiter, fixed + kRowsToSniff);
  std::vector<std::size_t> widths;
  for (std::size_t row = 0; row < csv.rows(); ++row) {
    if (const std::size_t filled = filled_cells(csv, row); filled != 0) widths.push_back(filled);
  }
  std::ranges::sort(widths);
  const std::size_t usual = widths.empty() ? 0 : widths[widths.size() / 2];

  Layout fallback{.header = fixed > 0 ? fixed - 1 : 0, .delimiter = delimiter};
  for (std::size_t row = fallback.header;
       row < (fixed > 0 ? std::min(fixed, csv.rows()) : csv.rows()); ++row) {
    const Layout layout{false, filled_cells(csv, row), row, delimiter};
    if (fixed == 0 && (2 * layout.columns < usual || (layout.columns == 1 && usual > 1) ||
                       is_comment(csv, row, usual)))
      continue;
    if (fallback.columns == 0) fallback = layout;
    if (looks_like_header(csv, row, row == fallback.header || layout.columns > fallback.columns,
                          options)) {
      return {true, layout.columns, row, delimiter};
    }
  }
  return fallback;
}

Layout find_layout(std::string_view text, const TableOptions& options) {
  if (options.delimiter) return sniff(text, *options.delimiter, options);
  Layout best = sniff(text, ',', options);
  for (const char delimiter : {'\t', ';', '|'}) {
    const Layout other = sniff(text, delimiter, options);
    if (std::pair(other.names_items, other.columns) > std::pair(best.names_items, best.columns))
      best = other;
  }
  return best;
}

class CsvTable final : public Table {
 public:
  CsvTable(std::string text, const Layout& layout, const TableOptions& options)
      : csv_(std::move(text), layout.delimiter), header_(layout.header) {
    may_use_decimal_comma = layout.delimiter != ',';
    if (csv_.fault()) problems.push_back(*csv_.fault());
    if (header_ >= csv_.rows() || filled_cells(csv_, header_) == 0) {
      throw_if_any(problems);
      throw Error(ErrorCode::invalid,
                  options.header_row
                      ? fmt::format("row {} is empty, so it cannot be the header", header_ + 1)
                      : "it is empty: a table needs at least a header row");
    }
    for (std::size_t column = 0; column < csv_.width(header_); ++column)
      headers.emplace_back(csv_.cell(header_, column));
    while (headers.back().empty()) headers.pop_back();
    if (headers.size() > kMaxColumns) {
      throw Error(ErrorCode::too_large,
                  fmt::format("it has more than {}", counted(kMaxColumns, "column")));
    }
    if (header_ > 0 && !options.header_row)
      notes.push_back(fmt::format("the header is in row {}", header_ + 1));
    find_rows(std::max<std::size_t>(header_ + 1, options.first_row.value_or(1) - 1));
  }

  std::size_t rows() const override { return rows_.size(); }

  void read(std::size_t row, std::span<Cell> cells) const override {
    for (std::size_t column = 0; column < cells.size(); ++column) {
      const std::string_view text = csv_.cell(rows_[row], column);
      cells[column] = {text.empty() ? Cell::Kind::blank : Cell::Kind::text, text};
    }
  }

  Problem place(std::optional<std::size_t> row) const override {
    return {.row = static_cast<std::int64_t>(row ? rows_[*row] : header_) + 1};
  }

 private:
  bool repeats_header(std::size_t row) const {
    for (std::size_t column = 0; column < headers.size(); ++column) {
      if (csv_.cell(row, column) != headers[column]) return false;
    }
    return headers.size() > 1;
  }

  void find_rows(std::size_t first) {
    std::vector<std::size_t> skipped;
    for (std::size_t row = first; row < csv_.rows(); ++row) {
      if (csv_.cell(row, 0).empty() && filled_cells(csv_, row) == 0) continue;
      if (is_comment(csv_, row, headers.size()) || repeats_header(row)) {
        skipped.push_back(row + 1);
        continue;
      }
      rows_.push_back(row);
      check_width(row);
    }
    if (const auto short_rows = std::ranges::count_if(
            rows_, [&](std::size_t row) { return csv_.width(row) < headers.size(); })) {
      notes.push_back(counted(short_rows, "row") +
                      " ended early; the missing cells were read as blank");
    }
    if (ends_with_totals()) {
      notes.push_back(fmt::format("skipped row {}, which holds totals", rows_.back() + 1));
      rows_.pop_back();
    }
    if (skipped.empty()) return;
    notes.push_back(fmt::format("skipped {} of comments or repeated headers, from row {}",
                                counted(skipped.size(), "row"), skipped.front()));
  }

  // An item may be called "total", so the row must have no other word, and add up one of the
  // columns.
  bool ends_with_totals() const {
    if (rows_.size() < 3) return false;
    const auto amount = [&](std::size_t row, std::size_t column) {
      const std::string_view text = csv_.cell(row, column);
      const auto number = read_number(text, spelling_of(text) == Spelling::comma ? ',' : '.');
      return parse_double(number.value_or("0")).value_or(0);
    };
    std::string words;
    for (std::size_t column = 0; column < headers.size(); ++column) {
      const std::string_view text = csv_.cell(rows_.back(), column);
      if (spelling_of(text) == Spelling::not_a_number)
        words += replace_all(lowercase(text), ":", "");
    }
    if (words != "total" && words != "totals" && words != "grand total" && words != "sum")
      return false;
    for (std::size_t column = 1; column < headers.size(); ++column) {
      double sum = 0;
      for (const std::size_t row : std::span(rows_).first(rows_.size() - 1))
        sum += amount(row, column);
      if (sum != 0 && std::abs(sum - amount(rows_.back(), column)) <= 1e-6 * std::abs(sum))
        return true;
    }
    return false;
  }

  void check_width(std::size_t row) {
    for (std::size_t column = headers.size(); column < csv_.width(row); ++column) {
      if (csv_.cell(row, column).empty()) continue;
      problems.push_back({.message = fmt::format(
                              "{} is past the last header; put quotes round a cell that holds the "
                              "separator, or give the column a header",
                              quote(csv_.cell(row, column))),
                          .row = static_cast<std::int64_t>(row) + 1,
                          .column = std::to_string(column + 1)});
      return;
    }
  }

  Csv csv_;
  std::size_t header_;
  std::vector<std::size_t> rows_;
};

}  // namespace

std::unique_ptr<Table> read_csv_table(std::string text, const TableOptions& options) {
  const Layout layout = find_layout(text, options);
  return std::make_unique<CsvTable>(std::move(text), layout, options);
}

}  // namespace satchel
