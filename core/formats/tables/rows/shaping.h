#pragma once

#include "formats/tables/table.h"
#include "formats/tables/table_rules.h"

// Applies a mapping's filters and column rules to a table.
namespace satchel::formats {

// What the mapping says about one column.
struct ColumnRequest {
  std::optional<std::string> field;
  std::optional<PropertyType> type;
  bool ignored = false;
  bool mentioned = false;  // True if a rule reads it in order to compute another column.
};

struct ShapedTable {
  std::unique_ptr<Table> table;  // With a column added for each rule that computes its values.
  std::vector<ColumnRequest> requests;  // One for each header.
};

struct LookupTable {
  std::string file;
  std::unique_ptr<Table> table;
};

// A look-up has several tables if its file is a glob.
using OpenLookup = std::function<std::vector<LookupTable>(const Lookup&)>;

// Problems are added to the table's own, and are not thrown.
ShapedTable shape(std::unique_ptr<Table> table, const TableRules& rules, const OpenLookup& open);

}  // namespace satchel::formats
