#pragma once

#include "formats/export/item_rows.h"

namespace satchel::formats {

// Returns the bytes of a workbook that has the items on its first sheet.
std::string write_workbook(const ItemRows& items);

}  // namespace satchel::formats
