#include "formats/csv/csv_writer.h"

#include <utility>

#include "base/text/text.h"
#include "formats/export/sheet.h"
#include "formats/tables/columns/cell_numbers.h"
#include "formats/tables/columns/cell_text.h"

namespace satchel::formats {
namespace {

// A file that is not split by commas may use decimal commas, so 1.125 could be read back as 1125.
// Writing it as 1.1250 leaves no doubt.
std::string number_cell(const std::string& number, char delimiter, bool decimal_comma) {
  if (decimal_comma) return replace_all(number, ".", ",");
  return delimiter != ',' && number_style_of(number) == NumberStyle::either ? number + '0' : number;
}

}  // namespace

// Spreadsheets in some countries split at semicolons. Without quotes, the text after one would be a
// cell of its own, and could run as a formula.
void append_cell(std::string_view text, std::string& out, char delimiter) {
  const auto is_special = [&](char c) {
    return c == delimiter || c == '"' || c == ',' || c == ';' || c == '|' || c == '\t' ||
           c == '\n' || c == '\r';
  };
  if (std::ranges::none_of(text, is_special)) {
    out += text;
  } else {
    out.append("\"").append(replace_all(text, "\"", "\"\"")).append("\"");
  }
}

std::string write_delimited(const Sheet& sheet, char delimiter) {
  std::string out;
  const auto add = [&](std::string_view cell) {
    append_cell(cell, out, delimiter);
    out += delimiter;
  };
  for (const SheetColumn& column : sheet.columns())
    add(cell_for(column.header, column.header != "---"));
  out.back() = '\n';
  sheet.for_each_row([&](std::span<const SheetCell> cells) {
    for (const auto& [kind, text] : cells) {
      if (kind == Value::Kind::number) {
        add(number_cell(text, delimiter, sheet.uses_decimal_comma()));
      } else {
        add(text);
      }
    }
    out.back() = '\n';
  });
  return out;
}

}  // namespace satchel::formats
