#pragma once

#include "formats/tables/sheets/grid.h"
#include "formats/xlsx/number_format.h"

// The parts of a workbook that hold cells.
namespace satchel::formats {

// What every sheet of a workbook refers to.
struct WorkbookParts {
  Grid strings;                       // The shared strings, as cells.
  std::vector<NumberFormat> formats;  // The number format of each cell style.
  std::vector<bool> pictures;         // See find_pictures().
  bool counts_from_1904 = false;
  // True if the program that wrote the workbook did not calculate formulas, and stored 0 for each.
  bool is_uncalculated = false;
};

// Both parse their XML in pieces, in place and on all cores.
Grid read_shared_strings(std::string xml);
Grid read_worksheet(std::string xml, const std::string& name, const WorkbookParts& parts);

}  // namespace satchel::formats
