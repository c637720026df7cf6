#include "formats/xlsx/xlsx_writer.h"

#include <fmt/format.h>
#include <xlsxwriter.h>

#include "base/text/number.h"
#include "base/text/text.h"
#include "formats/export/sheet.h"
#include "formats/export/temporary_file.h"

namespace satchel::formats {
namespace {

constexpr std::size_t kExactDigits = 15;
// The creation date. Using the current time would change the bytes on every export.
constexpr time_t kFixedDate = 946'684'800;
constexpr double kNarrowest = 10;
constexpr double kWidest = 50;

void check(lxw_error status) {
  if (status != LXW_NO_ERROR)
    throw Error(ErrorCode::unavailable,
                fmt::format("cannot write the workbook: {}", lxw_strerror(status)));
}

// A spreadsheet would round longer numbers, so those are written as text.
bool is_exact_in_a_sheet(std::string_view number) {
  return std::cmp_less_equal(
      std::ranges::count_if(number, [](char c) { return c >= '0' && c <= '9'; }), kExactDigits);
}

// In a workbook, _x0041_ stands for A unless its underscore is escaped, which the library leaves
// undone. Nor does it escape the two characters that XML cannot hold.
std::string with_codes_escaped(std::string text) {
  constexpr std::size_t kCodeSize = 7;
  for (std::size_t at = text.find("_x"); at != std::string::npos; at = text.find("_x", at + 1)) {
    const std::size_t end = text.find_first_not_of("0123456789ABCDEFabcdef", at + 2);
    if (end != at + kCodeSize - 1 || text[end] != '_') continue;
    text.insert(at + 1, "x005F_");
    at += kCodeSize;
  }
  return replace_all(replace_all(text, "\uFFFE", "_xFFFE_"), "\uFFFF", "_xFFFF_");
}

class Writer {
 public:
  Writer(const Sheet& sheet, const fs::path& file)
      : sheet_(sheet), widths_(sheet.columns().size(), kNarrowest) {
    lxw_workbook_options options{.constant_memory = LXW_TRUE};
    book_.reset(workbook_new_opt(file.c_str(), &options));
    lxw_doc_properties properties{.created = kFixedDate};
    check(workbook_set_properties(book_.get(), &properties));
    page_ = workbook_add_worksheet(book_.get(), sheet.name().c_str());
    if (page_ == nullptr)
      throw Error(ErrorCode::invalid, quote(sheet.name()) + " cannot be the name of a sheet");
    text_ = workbook_add_format(book_.get());
    format_set_num_format(text_, "@");  // So that 007 stays as it is when someone edits the cell.
  }

  void write_rows() {
    lxw_format* bold = workbook_add_format(book_.get());
    format_set_bold(bold);
    for (std::size_t column = 0; column < widths_.size(); ++column)
      write_text(column, sheet_.columns()[column].header, bold);
    sheet_.for_each_row([&](std::span<const SheetCell> cells) {
      ++row_;
      for (std::size_t column = 0; column < cells.size(); ++column)
        write_cell(column, cells[column], cells.front().text);
    });
    worksheet_freeze_panes(page_, 1, 1);
    const auto last = static_cast<lxw_col_t>(widths_.size() - 1);
    check(worksheet_autofilter(page_, 0, 0, row_, last));
    for (lxw_col_t column = 0; column <= last; ++column)
      check(worksheet_set_column(page_, column, column, widths_[column], nullptr));
  }

  // The choices are on a hidden sheet, because a list in the rule itself holds only 255 characters.
  void offer_categories(const std::vector<std::string>& categories) {
    const auto column = std::ranges::find(sheet_.columns(), std::vector<std::string>{"category"},
                                          &SheetColumn::path);
    if (column == sheet_.columns().end() || categories.empty()) return;
    lxw_worksheet* list = workbook_add_worksheet(book_.get(), "SatchelCategories");
    worksheet_hide(list);
    for (lxw_row_t row = 0; row < categories.size(); ++row)
      check(worksheet_write_string(list, row, 0, categories[row].c_str(), text_));
    std::string range = fmt::format("=SatchelCategories!$A$1:$A${}", categories.size());
    lxw_data_validation rule{.validate = LXW_VALIDATION_TYPE_LIST_FORMULA,
                             .value_formula = range.data()};
    const auto index = static_cast<lxw_col_t>(column - sheet_.columns().begin());
    check(worksheet_data_validation_range(page_, 1, index, LXW_ROW_MAX - 1, index, &rule));
  }

  void finish() { check(workbook_close(book_.release())); }

 private:
  void write_text(std::size_t column, const std::string& text, lxw_format* format) {
    widths_[column] = std::clamp(static_cast<double>(text.size()) + 3, widths_[column], kWidest);
    check(worksheet_write_string(page_, row_, static_cast<lxw_col_t>(column),
                                 with_codes_escaped(text).c_str(), format));
  }

  void write_cell(std::size_t column, const SheetCell& cell, std::string_view id) {
    constexpr std::size_t kLongestCell = 32'767;
    const auto index = static_cast<lxw_col_t>(column);
    if (cell.kind == Value::Kind::null) return;
    if (cell.kind == Value::Kind::boolean)
      return check(
          worksheet_write_boolean(page_, row_, index, cell.text == "true" ? 1 : 0, nullptr));
    if (cell.kind == Value::Kind::number && is_exact_in_a_sheet(cell.text))
      return check(
          worksheet_write_number(page_, row_, index, parse_double(cell.text).value(), nullptr));
    if (cell.text.size() > kLongestCell && count_characters(cell.text) > kLongestCell) {
      throw Error(ErrorCode::invalid,
                  fmt::format("item {}: its {} is longer than a cell can be; leave it out with "
                              "--without, or export CSV",
                              quote(id), printable(sheet_.columns()[column].header)));
    }
    write_text(column, cell.text, text_);
  }

  const Sheet& sheet_;
  std::unique_ptr<lxw_workbook, void (*)(lxw_workbook*)> book_{nullptr, lxw_workbook_free};
  lxw_worksheet* page_ = nullptr;
  lxw_format* text_ = nullptr;
  lxw_row_t row_ = 0;
  std::vector<double> widths_;
};

}  // namespace

std::string write_workbook(const ItemRows& items) {
  const Sheet sheet(items, false);
  return through_a_file([&](const fs::path& file) {
    Writer writer(sheet, file);
    writer.write_rows();
    writer.offer_categories(items.project().inventory().categories);
    writer.finish();
  });
}

}  // namespace satchel::formats
