#include "formats/levels/level.h"

#include <fmt/format.h>

#include <cmath>

#include "base/json.h"
#include "base/locator.h"
#include "base/number.h"
#include "base/text.h"
#include "formats/encoding.h"
#include "formats/names.h"

namespace satchel {
namespace {

// Sorted by row, with those that touch joined.
std::vector<CellBox> joined(std::vector<CellBox> runs) {
  std::ranges::sort(runs, {}, [](const CellBox& run) { return std::pair(run.y, run.x); });
  std::vector<CellBox> rows;
  for (const CellBox& run : runs) {
    if (rows.empty() || rows.back().y != run.y || rows.back().x + rows.back().width < run.x) {
      rows.push_back(run);
    } else {
      rows.back().width = std::max(rows.back().width, run.x + run.width - rows.back().x);
    }
  }
  return rows;
}

}  // namespace

void WallGrid::add(std::int64_t x, std::int64_t y) {
  if (!runs.empty() && runs.back().y == y && runs.back().x + runs.back().width == x) {
    ++runs.back().width;
  } else {
    runs.push_back({x, y});
  }
}

// A run continues the box above it only if it has the same ends, so an edit changes few boxes.
std::vector<CellBox> WallGrid::boxes() const {
  std::vector<CellBox> all;
  std::map<std::int64_t, std::size_t> latest_at;
  for (const CellBox& run : joined(runs)) {
    const auto above = latest_at.find(run.x);
    if (above != latest_at.end() && all[above->second].width == run.width &&
        all[above->second].y + all[above->second].height == run.y) {
      ++all[above->second].height;
    } else {
      latest_at[run.x] = all.size();
      all.push_back(run);
    }
  }
  return all;
}

WallGrid& Level::walls_on(Vec3 origin, double cell_size) {
  const auto found = std::ranges::find(
      walls, std::pair(origin, cell_size),
      [](const WallGrid& grid) { return std::pair(grid.origin, grid.cell_size); });
  return found != walls.end() ? *found : walls.emplace_back(WallGrid{origin, cell_size});
}

bool sounds_solid(std::string_view name) {
  std::string spaced;
  for (const char c : name) {
    if (c >= 'A' && c <= 'Z' && !spaced.empty() && spaced.back() >= 'a') spaced += ' ';
    spaced += c;
  }
  const std::vector<std::string_view> words = split(spaced, " _-.0123456789");
  const auto has = [&](std::string_view known) {
    return std::ranges::any_of(words, [&](std::string_view word) { return is_among(word, known); });
  };
  return has("wall walls collision collisions collider colliders solid solids blocking blocked "
             "obstacle obstacles") &&
         !has(
             "no non not nonblocking top tops decor decoration decorations shadow shadows "
             "background bg");
}

Document read_level_part(const fs::path& path, FileSource& files) {
  std::string bytes = files.read(path);
  return naming_file(path.string(), [&] {
    std::string text = decode_text(std::move(bytes), "UTF-8");
    return trim(text).starts_with('<') ? tiled_json_from_xml(std::move(text))
                                       : parse_json(std::move(text));
  });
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

}  // namespace satchel
