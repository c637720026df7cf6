#pragma once

#include "base/reflect/type.h"
#include "formats/tables/columns/cell_numbers.h"
#include "formats/tables/table.h"

namespace satchel::formats {

// What a column's cells look like.
struct ColumnSurvey {
  std::size_t filled = 0;
  std::size_t blanks = 0;
  std::size_t booleans = 0;
  std::size_t bits = 0;  // 0 and 1, which are booleans among the words for them.
  std::size_t objects = 0;
  std::size_t lists = 0;
  std::size_t structures = 0;  // Lists and objects, typed or as JSON text.
  std::array<std::size_t, 5> spellings{};
  std::size_t typed = 0;  // Values from JSON or from a mapping. The next three count some of them.
  std::size_t typed_numbers = 0;
  std::size_t typed_booleans = 0;
  std::size_t typed_texts = 0;
  bool has_stored_fractions = false;  // So it holds amounts, however a workbook pads some of them.
  // The first row with digits that are not an amount: 007, or a list such as 1,2,3.
  std::optional<std::size_t> first_code;
  std::optional<std::size_t> first_word;  // The first row with text that is not read as a number.
  std::vector<std::size_t> faults;        // Rows.

  void add(const Cell& cell, std::size_t row);
  // Takes in the survey of the rows that follow.
  void add(const ColumnSurvey& later);

  std::size_t count(Spelling spelling) const {
    return spellings.at(static_cast<std::size_t>(spelling));
  }
  // A `bonus` column of plain numbers, or a `cost` of objects, only shares its name with a field.
  bool suits(const Outline& field) const;
  // What a property in this column is: a boolean, a number, text, or `any` for JSON.
  Shape likely_shape() const;
  // Whether at least half of its text is numbers.
  bool is_mostly_numbers() const;

 private:
  void add_typed(Value value);
};

// One for each column, made on all cores.
std::vector<ColumnSurvey> survey(const Table& table);

}  // namespace satchel::formats
