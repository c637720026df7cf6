#include "formats/levels/edges.h"

#include <algorithm>

namespace satchel::formats {
namespace {

constexpr double kThickness = 1;

// Whether the walls leave no gap along a line, which is a box with no width or no height.
bool is_lined(const Rect& line, std::span<const Rect> walls) {
  const bool is_level = line.height() == 0;
  const auto span_of = [&](const Rect& box) {
    return is_level ? std::pair(box.left, box.right) : std::pair(box.top, box.bottom);
  };
  std::vector<std::pair<double, double>> covered;
  for (const Rect& wall : walls) {
    const bool is_on_line = is_level ? wall.top <= line.top && line.top <= wall.bottom
                                     : wall.left <= line.left && line.left <= wall.right;
    if (is_on_line) covered.push_back(span_of(wall));
  }
  std::ranges::sort(covered);
  auto [reached, end] = span_of(line);
  for (const auto& [from, to] : covered) {
    if (from <= reached) reached = std::max(reached, to);
  }
  return reached >= end;
}

double nearest_between(double low, double high, double wanted) {
  return std::max(low, std::min(high, wanted));
}

}  // namespace

WalkableArea::WalkableArea(const Rect& area, std::span<const Rect> walls) : area_(area) {
  const auto [left, top, right, bottom] = area;
  const Rect outer = area.grown(kThickness);
  if (!is_lined({left, top, right, top}, walls))
    open_sides_.push_back({outer.left, outer.top, outer.right, top});
  if (!is_lined({left, bottom, right, bottom}, walls))
    open_sides_.push_back({outer.left, bottom, outer.right, outer.bottom});
  if (!is_lined({left, top, left, bottom}, walls))
    open_sides_.push_back({outer.left, top, left, bottom});
  if (!is_lined({right, top, right, bottom}, walls))
    open_sides_.push_back({right, top, outer.right, bottom});
}

void WalkableArea::make_room_at(Vec3 point) {
  const Rect wanted = Rect::around(point);
  if (is_closed() || area_.contains(wanted)) return;
  const Rect centres = area_.grown(-0.5);
  const Vec3 inside{nearest_between(centres.left, centres.right, point.x),
                    nearest_between(centres.top, centres.bottom, point.y)};
  alcoves_.push_back(wanted.with(Rect::around(inside)));
}

std::vector<Rect> WalkableArea::edge_walls(std::span<const WalkableArea* const> scene) const {
  std::vector<Rect> walls = open_sides_;
  Rect extent = area_.grown(kThickness);
  for (const Rect& alcove : alcoves_) {
    walls.push_back(alcove.grown(kThickness));
    extent = extent.with(walls.back());
  }
  for (const WalkableArea* ground : scene) {
    if (ground->area_.overlaps(extent)) walls = without(walls, ground->area_);
    for (const Rect& alcove : ground->alcoves_) {
      if (alcove.overlaps(extent)) walls = without(walls, alcove);
    }
  }
  return joined(std::move(walls));
}

}  // namespace satchel::formats
