#pragma once

#include "formats/tables/rows/record_table.h"
#include "importer/reading/level_report.h"
#include "protocol/commands/edit/import.h"

// What an import did, and how it read each table and level.
namespace satchel::importer {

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
  std::string sheet;
  formats::RowKind kind{};
  std::int64_t rows = 0;
  std::vector<ColumnReport> columns;
  std::vector<std::string> notes;

  static TableReport of(std::string file, const formats::RecordTable& table);
  static void describe(Fields<TableReport>& fields);
};

struct ImportReport : protocol::ImportResult {
  std::vector<TableReport> tables;
  std::vector<LevelReport> levels;
  std::vector<std::string> warnings;

  template <class T>
  static void describe(Fields<T>& fields) {
    protocol::ImportResult::describe(fields);
    fields.add("tables", &ImportReport::tables, "How each table was read");
    fields.add("levels", &ImportReport::levels, "How each level was read");
    fields.add("warnings", &ImportReport::warnings, "Worth a look");
  }
};

// Returns the rules that --save-map writes. They read the table just as it was read now, and refuse
// any change to its columns.
formats::TableRules pinned_rules(const formats::RecordTable& table, formats::TableRules given);

// One warning for each added category that is nearly the same as an earlier one.
std::vector<std::string> near_duplicates(std::vector<std::string> existing,
                                         const std::vector<std::string>& added);

}  // namespace satchel::importer
