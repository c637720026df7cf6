#pragma once

#include "formats/item_table.h"
#include "protocol/commands/item.h"

// What an import did, and how it read each table.
namespace satchel {

struct ColumnReport {
  std::string header;
  std::string field;
  std::string type;
  std::int64_t blanks = 0;
  std::optional<std::string> competed_for;

  static void describe(Fields<ColumnReport>& fields);
};

struct TableReport {
  std::string file;
  std::int64_t rows = 0;
  std::vector<ColumnReport> columns;
  std::vector<std::string> notes;

  static TableReport of(const ItemTable& table);
  static void describe(Fields<TableReport>& fields);
};

struct ImportReport : ItemBatchResult {
  std::vector<TableReport> tables;
  std::vector<std::string> warnings;

  static void describe(Fields<ImportReport>& fields);
};

// One warning for each added category that is nearly the same as an earlier one.
std::vector<std::string> near_duplicates(std::vector<std::string> existing,
                                         const std::vector<std::string>& added);

}  // namespace satchel
