#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>

namespace satchel::formats {

// The ids of the items that a level may refer to.
class ItemNames {
 public:
  void add(std::string_view id);
  // Returns the id with this name. Editors impose their own capitals, so an id that differs only by
  // case also matches, if there is just one.
  std::optional<std::string> find(std::string_view name) const;

 private:
  std::set<std::string, std::less<>> exact_;
  std::multimap<std::string, std::string> by_lower_case_;
};

}  // namespace satchel::formats
