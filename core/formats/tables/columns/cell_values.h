#pragma once

#include "formats/tables/columns/columns.h"

namespace satchel::formats {

// Turns cells into the values of a merge patch. A cell that does not fit its column's type is
// passed on as text, so that the project refuses it with that field's usual message.
class CellValues {
 public:
  explicit CellValues(const Vocabulary& vocabulary);

  // `current` is the record's present value. It is needed because an object in a cell replaces the
  // whole value, so the patch must remove the keys that the cell lacks.
  void write(std::string_view key, const Column& column, const Cell& cell, Value current,
             Document& row) const;

 private:
  void write_scalar(std::string_view key, const Column& column, Shape shape, std::string_view text,
                    Document& row) const;
  std::string_view known_spelling(const Column& column, std::string_view text, Document& row) const;

  std::map<const Domain*, Map<std::string>> spellings_;  // By exact and by folded name.
};

// The list or object that a cell holds, typed or as JSON text; otherwise an absent value.
Value structure_in(const Cell& cell, Document& row);

// One item in a recipe, as in {"id": "herb", "count": 2}. The count may be absent.
struct Amount {
  Value id;
  Value count;
};

std::optional<Amount> amount_in(Value value);

// Cells that cannot be read as their column's type, and numbers that read two ways.
Problems unreadable_cells(const Table& table, const std::vector<Column>& columns);

}  // namespace satchel::formats
