#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace satchel::experiment {

struct LineChange {
  bool is_added = false;
  std::size_t number = 0;  // From 1, in the text that has the line.
  std::string text;
};

// Returns the fewest lines to remove and add. If thousands differ, it gives every line from the
// first difference to the last instead.
std::vector<LineChange> line_changes(std::string_view before, std::string_view after);

}  // namespace satchel::experiment
