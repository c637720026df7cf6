#pragma once

#include "formats/tables/rows/shaping.h"
#include "model/records/inventory.h"

// Works out what each column of a table is: which field or property, and of what type.
namespace satchel::formats {

// What a project already says about the names and types in its tables.
struct Vocabulary {
  Inventory inventory;
  Properties properties;
  bool has_items = false;  // Until it does, the default categories are not the team's own.
};

struct Column {
  std::string header;
  std::vector<std::string>
      path;  // In a record: {"stack"}, {"properties", "weight"}. Empty to ignore it.
  Shape shape = Shape::any;     // What its text becomes. `any` leaves JSON as it is.
  Shape element = Shape::text;  // Of a list.
  bool is_property = false;
  bool is_strict = false;  // A cell of another type is a problem, and not just text.
  const Constraints* constraints = &kUnconstrained;
  std::optional<char> decimal;  // How to read 1,250, if anything settles it.
  bool holds_objects = false;
  bool has_unsettled_numbers = false;
  std::string_view competed_for;
  std::optional<std::string> named_as;  // In the rule that chose it.
  std::optional<PropertyType> type;     // Of a property, for a saved mapping to hold it to.
  std::size_t blanks = 0;

  std::string target() const;
  bool is_numeric() const { return shape == Shape::integer || shape == Shape::number; }
  // Such as a recipe's inputs.
  bool counts_items() const { return shape == Shape::map && constraints->refers_to == &kItems; }
};

// Follows a dotted name into a record's fields. Nothing if it does not start with a field.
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
