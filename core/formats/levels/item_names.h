#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>

namespace satchel::formats {

// The ids that levels can name.
class ItemNames {
 public:
  void add(std::string_view id);
  // The id itself or, as editors impose their own capitals, the only one that differs just by case.
  std::optional<std::string> find(std::string_view name) const;

 private:
  std::set<std::string, std::less<>> exact_;
  std::multimap<std::string, std::string> by_lower_case_;
};

}  // namespace satchel::formats
