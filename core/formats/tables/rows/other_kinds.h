#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace satchel::formats {

// Says what a table holds, such as "quests", if that is clearly not items. Quests and enemies have
// ids and names too, so it goes by the table's name and by headers that are typical of them. It
// returns nothing when in doubt. `title` is the name of a sheet or of a JSON member, and may be
// empty.
std::optional<std::string_view> other_kind_of(std::string_view file_stem, std::string_view title,
                                              const std::vector<std::string>& headers);

}  // namespace satchel::formats
