#pragma once

#include "base/reflect/fields.h"

// This is in a header because `satchel items` sends it.
namespace satchel::protocol {

struct ItemQuery {
  std::string search;
  std::optional<std::string> category;
  std::vector<std::string> where;
  std::vector<std::string> sort;
  std::vector<std::string> columns;
  std::optional<std::int64_t> limit;

  static void describe(Fields<ItemQuery>& fields);
};

}  // namespace satchel::protocol
