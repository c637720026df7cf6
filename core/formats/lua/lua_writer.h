#pragma once

#include "formats/export/item_rows.h"

namespace satchel::formats {

std::string write_lua(const ItemRows& items);

}  // namespace satchel::formats
