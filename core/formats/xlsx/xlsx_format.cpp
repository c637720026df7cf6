#include "formats/xlsx/xlsx_format.h"

#include "formats/xlsx/workbook.h"
#include "formats/xlsx/xlsx_writer.h"

namespace satchel::formats {
namespace {

// NOLINTNEXTLINE(performance-unnecessary-value-param): FormatReader gives the signature.
FileTables read_workbook(SourceFile file, const TableRules& rules) {
  return read_workbook_tables(file.content, rules);
}

}  // namespace

// The last three extensions cannot be read. They are listed so that the reader can say what to do
// with such a file.
constinit const FileFormat kXlsxFormat{
    .name = "xlsx",
    .read = {.extensions = ".xlsx .xlsm .xls .xlsb .ods",
             .signature = "PK\3\4",
             .is_binary = true,
             .tables = read_workbook,
             .numbers_rows = true},
    .write = {.extensions = ".xlsx", .items = write_workbook, .takes_mapping = true},
};

}  // namespace satchel::formats
