#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace satchel::formats {

// What a table holds if that is plainly not items, such as "quests". Quests and enemies have ids
// and names too, so this goes by the table's name and by telling headers. When in doubt, it says
// nothing. `title` is the name of a sheet or of a JSON member, and may be empty.
std::optional<std::string_view> other_kind_of(std::string_view file_stem, std::string_view title,
                                              const std::vector<std::string>& headers);

}  // namespace satchel::formats
