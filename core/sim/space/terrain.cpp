#include "sim/space/terrain.h"

#include <fmt/format.h>

namespace satchel::sim {
namespace {

struct TerrainCell {
  std::int64_t x = 0;
  std::int64_t y = 0;

  static TerrainCell at(double x, double y) {
    return {static_cast<std::int64_t>(std::floor(x)), static_cast<std::int64_t>(std::floor(y))};
  }
  Vec3 centre() const { return {static_cast<double>(x) + 0.5, static_cast<double>(y) + 0.5}; }
  std::string key() const { return fmt::format("{},{}", x, y); }
  bool operator==(const TerrainCell&) const = default;
};

double height_of(const Map<double>& heights, TerrainCell cell) {
  const auto found = heights.find(cell.key());
  return found == heights.end() ? 0 : found->second;
}

double average_around(const Map<double>& heights, TerrainCell cell) {
  double sum = 0;
  for (const int y : {-1, 0, 1}) {
    for (const int x : {-1, 0, 1}) sum += height_of(heights, {cell.x + x, cell.y + y});
  }
  return sum / 9;
}

// The height that the edit moves a cell towards.
double aim_of(const Map<double>& heights, TerrainEdit edit, TerrainCell cell, TerrainCell landing) {
  if (edit == TerrainEdit::flatten) return height_of(heights, landing);
  if (edit == TerrainEdit::smooth) return average_around(heights, cell);
  return edit == TerrainEdit::raise ? HUGE_VAL : -HUGE_VAL;
}

}  // namespace

void reshape(Map<double>& heights, const Cast& cast, Vec3 at) {
  const TerrainCell landing = TerrainCell::at(at.x, at.y);
  const TerrainCell low = TerrainCell::at(at.x - cast.radius, at.y - cast.radius);
  const TerrainCell high = TerrainCell::at(at.x + cast.radius, at.y + cast.radius);
  std::vector<std::pair<TerrainCell, double>> changed;
  for (std::int64_t y = low.y; y <= high.y; ++y) {
    for (std::int64_t x = low.x; x <= high.x; ++x) {
      const TerrainCell cell{x, y};
      if (cell != landing && (cell.centre() - Vec3{at.x, at.y}).length() > cast.radius) continue;
      const double height = height_of(heights, cell);
      changed.emplace_back(cell,
                           std::clamp(aim_of(heights, cast.terrain, cell, landing),
                                      height - cast.terrain_depth, height + cast.terrain_depth));
    }
  }
  for (const auto& [cell, height] : changed) {
    if (height == 0) {
      heights.erase(cell.key());
    } else {
      heights[cell.key()] = height;
    }
  }
}

}  // namespace satchel::sim
