#include "formats/levels/cells.h"

#include <algorithm>
#include <map>

namespace satchel::formats {
namespace {

// Sorted by row, with those that touch joined.
std::vector<CellBox> joined_runs(std::vector<CellBox> runs) {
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

void Cells::add(std::int64_t x, std::int64_t y) {
  if (!runs.empty() && runs.back().y == y && runs.back().x + runs.back().width == x) {
    ++runs.back().width;
  } else {
    runs.push_back({x, y});
  }
}

void Cells::add(const Cells& other) {
  runs.insert(runs.end(), other.runs.begin(), other.runs.end());
}

std::int64_t Cells::count() const {
  std::int64_t total = 0;
  for (const CellBox& run : runs) total += run.width;
  return total;
}

// A run extends the box above it only if both have the same ends. That way, a small edit to the
// level changes few boxes.
std::vector<CellBox> Cells::boxes() const {
  std::vector<CellBox> all;
  std::map<std::int64_t, std::size_t> latest_at;
  for (const CellBox& run : joined_runs(runs)) {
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

Vec3 CellGrid::corner_of(std::int64_t x, std::int64_t y) const {
  return origin + Vec3{static_cast<double>(x), static_cast<double>(y)} * cell_size;
}

Size CellGrid::size_of(const CellBox& box) const {
  return {static_cast<double>(box.width) * cell_size, static_cast<double>(box.height) * cell_size};
}

Vec3 CellGrid::centre_of(const CellBox& box) const {
  const Size size = size_of(box);
  return corner_of(box.x, box.y) + Vec3{size.width, size.depth} / 2;
}

}  // namespace satchel::formats
