#include "experiment/line_diff.h"

#include <algorithm>
#include <cstdint>

#include "base/text/text.h"

namespace satchel::experiment {
namespace {

constexpr std::size_t kLargestTable = 4'000'000;

std::vector<std::string_view> lines_in(std::string_view text) {
  return text.empty() ? std::vector<std::string_view>() : split(text, "\n");
}

}  // namespace

std::vector<LineChange> line_changes(std::string_view before, std::string_view after) {
  std::vector<std::string_view> old = lines_in(before);
  std::vector<std::string_view> now = lines_in(after);
  for (; !old.empty() && !now.empty() && old.back() == now.back(); now.pop_back()) old.pop_back();
  const std::size_t first = std::ranges::mismatch(old, now).in1 - old.begin();

  // A table of the longest common subsequence that starts at each pair of lines.
  const std::size_t width = now.size() - first + 1;
  const std::size_t cells = (old.size() - first + 1) * width;
  std::vector<std::uint32_t> common(cells <= kLargestTable ? cells : 0);
  const auto from = [&](std::size_t row, std::size_t column) -> std::uint32_t& {
    return common[(row - first) * width + column - first];
  };
  for (std::size_t row = old.size(); !common.empty() && row-- > first;) {
    for (std::size_t column = now.size(); column-- > first;) {
      from(row, column) = old[row] == now[column]
                              ? from(row + 1, column + 1) + 1
                              : std::max(from(row + 1, column), from(row, column + 1));
    }
  }

  std::vector<LineChange> changes;
  for (std::size_t row = first, column = first; row < old.size() || column < now.size();) {
    const bool has_both = row < old.size() && column < now.size() && !common.empty();
    if (has_both && old[row] == now[column]) {
      ++row;
      ++column;
    } else if (has_both ? from(row + 1, column) >= from(row, column + 1) : row < old.size()) {
      changes.push_back({false, row + 1, std::string(old[row])});
      ++row;
    } else {
      changes.push_back({true, column + 1, std::string(now[column])});
      ++column;
    }
  }
  return changes;
}

}  // namespace satchel::experiment
