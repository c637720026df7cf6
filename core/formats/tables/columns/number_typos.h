#pragma once

#include "formats/tables/columns/column_survey.h"

namespace satchel::formats {

// Finds the cells in a column of numbers that are probably typos, such as `1O` or `n/a`. Each
// problem says how to read the column as text instead.
Problems find_number_typos(const Table& table, std::size_t column, const ColumnSurvey& survey);

}  // namespace satchel::formats
