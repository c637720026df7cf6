#include "formats/csv/csv_format.h"

#include "base/json/locator.h"
#include "formats/csv/csv.h"
#include "formats/csv/csv_writer.h"
#include "formats/export/sheet.h"
#include "formats/tables/sheets/layout.h"
#include "formats/tables/sheets/sheet_table.h"

namespace satchel::formats {
namespace {

// Chooses the delimiter under which the start of the text looks most like a table.
char find_delimiter(std::string_view text, const TableRules& rules) {
  if (rules.delimiter) return character_of(*rules.delimiter);
  constexpr std::size_t kBytesToSniff = 256 << 10;
  const std::size_t rows = rules.header_row.value_or(0) + kRowsToSniff;
  char best = ',';
  std::pair<bool, std::size_t> best_score;
  for (const char delimiter : {',', '\t', ';', '|'}) {
    const Layout layout =
        find_layout(split_csv(std::string(text.substr(0, kBytesToSniff)), delimiter, rows), rules);
    const std::pair score(layout.is_recognised, layout.columns);
    if (score > best_score) {
      best = delimiter;
      best_score = score;
    }
  }
  return best;
}

bool is_delimited_text(const UnknownFile& file) {
  return file.rules.delimiter || file.has_neutral_name;
}

FileTables read_delimited(SourceFile file, const TableRules& rules) {
  refuse_conflict_markers(file.content);
  const char delimiter = find_delimiter(file.content, rules);
  std::unique_ptr<Table> table =
      read_sheet_table(split_csv(std::move(file.content), delimiter), rules);
  table->may_use_decimal_comma = delimiter != ',';
  return FileTables::of(std::move(table));
}

std::vector<std::int64_t> lines_of_delimited_rows(const std::string& text) {
  return first_lines_of_rows(text, find_delimiter(text, {}));
}

std::string write_csv(const ItemRows& items) {
  const std::optional<Delimiter> mapped = items.map() ? items.map()->delimiter : std::nullopt;
  return write_delimited(Sheet(items, true), character_of(mapped.value_or(Delimiter::comma)));
}

std::string write_tsv(const ItemRows& items) { return write_delimited(Sheet(items, true), '\t'); }

}  // namespace

constinit const FileFormat kCsvFormat{
    .name = "csv",
    .read = {.extensions = ".csv .psv",
             .recognises_file = is_delimited_text,
             .tables = read_delimited,
             .numbers_rows = true,
             .lines_of_rows = lines_of_delimited_rows},
    .write = {.extensions = ".csv", .items = write_csv, .takes_mapping = true},
};

constinit const FileFormat kTsvFormat{
    .name = "tsv",
    .read = {.extensions = ".tsv .tab",
             .tables = read_delimited,
             .numbers_rows = true,
             .lines_of_rows = lines_of_delimited_rows},
    .write = {.extensions = ".tsv", .items = write_tsv, .takes_mapping = true},
};

}  // namespace satchel::formats
