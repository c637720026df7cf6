#include "formats/levels/item_names.h"

#include "formats/names.h"

namespace satchel::formats {

void ItemNames::add(std::string_view id) {
  if (exact_.emplace(id).second) by_lower_case_.emplace(folded(id), id);
}

std::optional<std::string> ItemNames::find(std::string_view name) const {
  if (exact_.contains(name)) return std::string(name);
  const std::string lower = folded(name);
  return by_lower_case_.count(lower) == 1 ? std::optional(by_lower_case_.find(lower)->second)
                                          : std::nullopt;
}

}  // namespace satchel::formats
