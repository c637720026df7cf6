#pragma once

#include <set>

#include "formats/tables/columns/columns.h"

// Names what an import did not use, so that nothing in a file is dropped unseen. Each function
// gives a note for the report, or nothing if all was used.
namespace satchel::formats {

using Note = std::optional<std::string>;

// "passed over 2 columns: Notes, F". A long list is cut short.
Note passed_over(std::string_view noun, const std::vector<std::string>& names);

// The parts of one file that were read, as tables or as look-ups.
struct UsedParts {
  std::set<std::string> sheets;
  std::set<std::size_t> json_offsets;

  void add(const Table& table) {
    sheets.insert(table.sheet);
    json_offsets.insert(table.json_offsets.begin(), table.json_offsets.end());
  }
};

struct SheetName {
  std::string name;
  bool is_hidden = false;
};

Note unused_sheets(const std::vector<SheetName>& sheets, const std::set<std::string>& read);

// The members of a JSON file that hold none of the values that rows were read from. Those are
// given by their offsets.
Note unused_members(Value root, const std::set<std::size_t>& read);

// The keys that are not read in a column of amounts, such as "chance" in {"id": "herb", "count": 2,
// "chance": 0.5}.
Note unused_keys_of_amounts(const Table& table, const std::vector<Column>& columns);

}  // namespace satchel::formats
