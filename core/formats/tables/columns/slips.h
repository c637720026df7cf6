#pragma once

#include "formats/tables/columns/column_survey.h"

namespace satchel::formats {

// The cells of a column of numbers that were meant to be numbers and are not, such as `1O` or
// `n/a`. Each problem says how to ask for text instead.
Problems find_slips(const Table& table, std::size_t column, const ColumnSurvey& survey);

}  // namespace satchel::formats
