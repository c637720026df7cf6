#pragma once

#include "base/reflect/type.h"
#include "formats/tables/columns/cell_numbers.h"
#include "formats/tables/table.h"

namespace satchel::formats {

// Counts of the kinds of cell in one column, from which its type is guessed.
struct ColumnSurvey {
  std::size_t filled = 0;
  std::size_t blanks = 0;
  std::size_t booleans = 0;
  // Cells of 0 or 1. They count as booleans in a column that also has words such as "yes".
  std::size_t bits = 0;
  std::size_t objects = 0;
  std::size_t lists = 0;
  std::size_t structures = 0;  // Lists and objects, typed or as JSON text.
  std::array<std::size_t, 5> spellings{};
  // Values from JSON or a mapping, which have a type already. The next three counts are subsets of
  // this.
  std::size_t typed = 0;
  std::size_t typed_numbers = 0;
  std::size_t typed_booleans = 0;
  std::size_t typed_texts = 0;
  // If it has, the column holds amounts, even where a workbook pads some of them with zeros like
  // ids.
  bool has_stored_fractions = false;
  // The first row with digits that are not an amount: 007, or a list such as 1,2,3.
  std::optional<std::size_t> first_code;
  std::optional<std::size_t> first_word;  // The first row with text that is not read as a number.
  std::vector<std::size_t> faults;        // Rows.

  void add(const Cell& cell, std::size_t row);
  // Adds the survey of the next block of rows.
  void add(const ColumnSurvey& later);

  std::size_t count(NumberStyle spelling) const {
    return spellings.at(static_cast<std::size_t>(spelling));
  }
  // Whether the cells could be values of the field. A `bonus` column of plain numbers, or a `cost`
  // column of objects, has a field's name but is a property.
  bool suits(const Outline& field) const;
  // What a property in this column is: a boolean, a number, text, or `any` for JSON.
  Shape likely_shape() const;
  // Whether at least half of its text is numbers.
  bool is_mostly_numbers() const;

 private:
  void add_typed(Value value);
};

// Surveys every column, in parallel.
std::vector<ColumnSurvey> survey(const Table& table);

}  // namespace satchel::formats
