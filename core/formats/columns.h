#pragma once

#include "formats/cell_numbers.h"
#include "formats/table.h"
#include "model/inventory.h"

// Works out what each column of an item table is: which field or property, and of what type.
namespace satchel {

struct Column {
  std::string header;
  std::vector<std::string>
      path;                  // In an item: {"stack"}, {"properties", "weight"}. Empty to ignore it.
  Shape shape = Shape::any;  // What its text becomes. `any` leaves JSON as it is.
  bool is_property = false;
  const Constraints* constraints = &kUnconstrained;
  std::optional<char> decimal;  // How to read 1,250, if anything settles it.
  bool holds_objects = false;
  bool has_unsettled_numbers = false;
  std::string_view competed_for;
  std::size_t blanks = 0;

  std::string target() const;
};

struct Mapping {
  std::vector<Column> columns;          // One for each header.
  std::optional<std::size_t> ids_from;  // The column of names to make ids from, if none has ids.
  std::vector<std::string> notes;
  Problems problems;
};

// `inventory` is the project's, for the spelling of the property that its limit sums.
Mapping map_columns(const Table& table, const TableOptions& options, const Inventory& inventory);

bool names_a_field(std::string_view header);
// Whether a header would give items their ids or names.
bool identifies_items(std::string_view header, const TableOptions& options);

}  // namespace satchel
