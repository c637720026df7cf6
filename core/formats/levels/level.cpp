#include "formats/levels/level.h"

#include <fmt/format.h>

#include <cmath>

#include "base/json/locator.h"
#include "base/text/number.h"
#include "base/text/text.h"
#include "formats/encoding.h"

namespace satchel::formats {

std::size_t Level::index_of(const CellGrid& grid) {
  const std::size_t index = std::ranges::find(grids, grid) - grids.begin();
  if (index == grids.size()) grids.push_back(grid);
  return index;
}

void Level::move_by(Vec3 offset) {
  if (area) area = area->moved(offset);
  for (CellGrid& grid : grids) grid.origin = grid.origin + offset;
  for (Entity& entity : entities) {
    entity.centre = entity.centre + offset;
    for (Figure& figure : entity.figures) {
      for (Vec3& point : figure.points) point = point + offset;
    }
  }
}

Document read_level_part(const fs::path& path, FileSource& files, Document (*parse)(std::string)) {
  std::string bytes = files.read(path);
  return naming_file(path.string(), [&] { return parse(decode_text(std::move(bytes), "UTF-8")); });
}

double number_in(const Document& document, Value parent, std::string_view key,
                 std::optional<double> otherwise) {
  constexpr double kLargest = 1e10;
  const Value value = parent[key];
  const std::optional<double> number = value.is_null() ? otherwise : parse_double(value.text());
  if (!number || !(std::abs(*number) <= kLargest))
    document.fail(parent.offset(), fmt::format("{} must be a number within ten billion, not {}",
                                               quote(key), value.brief()));
  return *number;
}

std::vector<std::size_t> first_joined(const std::vector<std::vector<std::size_t>>& neighbours) {
  const std::size_t unknown = neighbours.size();
  std::vector<std::size_t> firsts(neighbours.size(), unknown);
  for (std::size_t first = 0; first < neighbours.size(); ++first) {
    std::vector<std::size_t> pending{first};
    while (!pending.empty()) {
      const std::size_t level = pending.back();
      pending.pop_back();
      if (firsts[level] != unknown) continue;
      firsts[level] = first;
      pending.insert(pending.end(), neighbours[level].begin(), neighbours[level].end());
    }
  }
  return firsts;
}

}  // namespace satchel::formats
