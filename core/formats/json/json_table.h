#pragma once

#include "formats/tables/table.h"
#include "formats/tables/table_rules.h"

namespace satchel::formats {

// Reads the rows at the path that the rules give. If they give none, the document must be a list of
// objects, an object of objects keyed by id, or an object that holds one such list.
std::unique_ptr<Table> read_json_table(std::shared_ptr<const Document> document,
                                       const TableRules& rules);

}  // namespace satchel::formats
