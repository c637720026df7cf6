#pragma once

#include "formats/tables/rows/shaping.h"
#include "model/records/inventory.h"

// Works out what each column of a table is: which field or property, and of what type.
namespace satchel::formats {

// What a project already says about the names and types in its tables.
struct Vocabulary {
  Inventory inventory;
  Properties properties;
  // A project with no items has only the default categories, which the team did not choose.
  bool has_items = false;
};

struct Column {
  std::string header;
  std::vector<std::string>
      path;  // In a record: {"stack"}, {"properties", "weight"}. Empty to ignore it.
  Shape shape = Shape::any;  // The type that its text is converted to. `any` leaves JSON as it is.
  Shape element = Shape::text;  // The type of the elements, if it is a list.
  bool is_property = false;
  // If true, a cell of another type is a problem. Otherwise it is read as text.
  bool is_strict = false;
  const Constraints* constraints = &kUnconstrained;
  std::optional<char> decimal;  // The decimal mark, if it is known. It decides how to read 1,250.
  bool holds_objects = false;
  bool has_unsettled_numbers = false;
  std::string_view competed_for;
  std::optional<std::string> named_as;  // The name by which a mapping's rule chose it.
  std::optional<PropertyType> type;     // A property's type, which --save-map records.
  std::size_t blanks = 0;

  std::string target() const;
  bool is_numeric() const { return shape == Shape::integer || shape == Shape::number; }
  // Whether it maps item ids to counts, as a recipe's inputs do.
  bool counts_items() const { return shape == Shape::map && constraints->refers_to == &kItems; }
};

// Resolves a dotted name such as "resist.fire" against a record's fields. Returns nothing if its
// first part is not a field.
std::optional<Column> column_at(const Outline& record, std::string_view dotted);

struct ColumnPlan {
  RowKind kind = RowKind::items;
  std::vector<Column> columns;          // One for each header.
  std::optional<std::size_t> ids_from;  // The column of names to make ids from, if none has ids.
  bool has_ids = true;
  std::vector<std::string> notes;
  Problems problems;
};

ColumnPlan plan_columns(const ShapedTable& shaped, const TableRules& rules,
                        const Vocabulary& vocabulary);

}  // namespace satchel::formats
