#pragma once

#include "formats/tables/sheets/grid.h"
#include "formats/tables/table_rules.h"
#include "formats/tables/unused.h"

// Each kind of file as a Table.
namespace satchel::formats {

std::unique_ptr<Table> read_csv_table(std::string text, const TableRules& rules);
std::unique_ptr<Table> read_sheet_table(Grid grid, const TableRules& rules);

// The rows at the rules' path, or else a list of objects, an object of objects keyed by id, or an
// object that holds one such list.
std::unique_ptr<Table> read_json_table(std::shared_ptr<const Document> document,
                                       const TableRules& rules);

struct WorkbookTables {
  std::vector<std::unique_ptr<Table>> tables;
  std::vector<SheetName> sheets;  // All that it has.
};

// The sheets that the rules name, or else the one sheet of each kind of record.
WorkbookTables read_workbook_tables(std::string_view bytes, const TableRules& rules);

}  // namespace satchel::formats
