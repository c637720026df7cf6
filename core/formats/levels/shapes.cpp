#include "formats/levels/shapes.h"

#include <algorithm>
#include <numbers>
#include <set>

#include "base/error.h"
#include "base/text/text.h"

namespace satchel::formats {
namespace {

constexpr double kStairHeight = 0.25;
constexpr double kMostStairs = 1024;
constexpr std::size_t kMostBoxes = 100'000;

struct Segment {
  Vec3 from;
  Vec3 to;

  double top() const { return std::min(from.y, to.y); }
  double bottom() const { return std::max(from.y, to.y); }
  Vec3 at(double fraction) const { return fraction == 1 ? to : from + (to - from) * fraction; }
  double x_at(double y) const { return at((y - from.y) / (to.y - from.y)).x; }
  // How far the segment can be from a corner of the box around it.
  double slant() const { return std::min(std::abs(to.x - from.x), std::abs(to.y - from.y)); }
};

std::vector<Segment> sides_of(const Figure& figure) {
  const std::vector<Vec3>& points = figure.points;
  std::vector<Segment> sides;
  for (std::size_t next = 1; next < points.size(); ++next)
    sides.push_back({points[next - 1], points[next]});
  if (figure.is_closed && !points.empty()) sides.push_back({points.back(), points.front()});
  return sides;
}

// Covers the ground between two segments that span the same heights.
void add_stairs(const Segment& left, const Segment& right, std::vector<Rect>& boxes) {
  const double needed = std::ceil(std::max(left.slant(), right.slant()) / kStairHeight);
  const int stairs = static_cast<int>(std::clamp(needed, 1.0, kMostStairs));
  for (int stair = 0; stair < stairs; ++stair) {
    const double start = static_cast<double>(stair) / stairs;
    const double end = static_cast<double>(stair + 1) / stairs;
    boxes.push_back(
        Rect::bounding(std::array{left.at(start), left.at(end), right.at(start), right.at(end)}));
  }
  if (boxes.size() > kMostBoxes)
    throw Error(ErrorCode::too_large,
                "a shape is too intricate: it takes more than " + counted(kMostBoxes, "wall"));
}

// Fills a band between sides that all cross it, by the even-odd rule.
void add_band(const std::vector<Segment>& sides, double top, double bottom,
              std::vector<Rect>& boxes) {
  std::vector<Segment> crossings;
  crossings.reserve(sides.size());
  for (const Segment& side : sides)
    crossings.push_back({{side.x_at(top), top}, {side.x_at(bottom), bottom}});
  std::ranges::stable_sort(crossings, {}, [](const Segment& side) { return side.at(0.5).x; });
  for (std::size_t left = 0; left + 1 < crossings.size(); left += 2)
    add_stairs(crossings[left], crossings[left + 1], boxes);
}

// Sweeps down a polygon, and cuts it into bands at the height of each corner.
std::vector<Rect> fill(std::vector<Segment> sides) {
  std::set<double> heights;
  for (const Segment& side : sides) heights.insert(side.from.y);
  std::ranges::stable_sort(sides, {}, &Segment::top);
  std::vector<Rect> boxes;
  std::vector<Segment> crossing;
  auto next = sides.begin();
  double top = 0;
  for (const double height : heights) {
    add_band(crossing, top, height, boxes);
    for (; next != sides.end() && next->top() <= height; ++next) crossing.push_back(*next);
    std::erase_if(crossing, [&](const Segment& side) { return side.bottom() <= height; });
    top = height;
  }
  return boxes;
}

std::vector<Rect> joined_sideways(std::vector<Rect> boxes) {
  std::ranges::sort(boxes, {},
                    [](const Rect& box) { return std::tuple(box.top, box.bottom, box.left); });
  std::vector<Rect> rows;
  for (const Rect& box : boxes) {
    const bool continues = !rows.empty() && rows.back().top == box.top &&
                           rows.back().bottom == box.bottom && rows.back().right >= box.left;
    if (continues) {
      rows.back().right = std::max(rows.back().right, box.right);
    } else {
      rows.push_back(box);
    }
  }
  return rows;
}

std::vector<Rect> transposed(std::vector<Rect> boxes) {
  for (Rect& box : boxes) box = {box.top, box.left, box.bottom, box.right};
  return boxes;
}

}  // namespace

Rect Rect::around(Vec3 centre, Size size) {
  return {centre.x - size.width / 2, centre.y - size.depth / 2, centre.x + size.width / 2,
          centre.y + size.depth / 2};
}

Rect Rect::bounding(std::span<const Vec3> points) {
  const auto [leftmost, rightmost] = std::ranges::minmax(points, {}, &Vec3::x);
  const auto [highest, lowest] = std::ranges::minmax(points, {}, &Vec3::y);
  return {leftmost.x, highest.y, rightmost.x, lowest.y};
}

Rect Rect::with(const Rect& other) const {
  return {std::min(left, other.left), std::min(top, other.top), std::max(right, other.right),
          std::max(bottom, other.bottom)};
}

bool Rect::contains(const Rect& other) const { return with(other) == *this; }

bool Rect::overlaps(const Rect& other) const {
  return left < other.right && other.left < right && top < other.bottom && other.top < bottom;
}

Figure Figure::box(const Rect& bounds) {
  return {{{bounds.left, bounds.top},
           {bounds.right, bounds.top},
           {bounds.right, bounds.bottom},
           {bounds.left, bounds.bottom}}};
}

Figure Figure::rounded_box(const Rect& bounds, Vec3 radii) {
  constexpr int kSidesOfACorner = 4;
  const Figure centres = box({bounds.left + radii.x, bounds.top + radii.y, bounds.right - radii.x,
                              bounds.bottom - radii.y});
  Figure figure;
  double corner_starts_at = 180;
  for (const Vec3 centre : centres.points) {
    for (int side = 0; side <= kSidesOfACorner; ++side) {
      const Vec3 way = turned({1, 0}, corner_starts_at + 90.0 * side / kSidesOfACorner);
      figure.points.push_back(centre + Vec3{way.x * radii.x, way.y * radii.y});
    }
    corner_starts_at += 90;
  }
  return figure;
}

bool Figure::is_slanted() const {
  return std::ranges::any_of(sides_of(*this), [](const Segment& side) { return side.slant() > 0; });
}

std::vector<Rect> Figure::boxes() const {
  const std::vector<Segment> sides = sides_of(*this);
  std::vector<Rect> all = is_closed ? fill(sides) : std::vector<Rect>();
  // A polygon with no area is treated as a line.
  if (all.empty()) {
    for (const Segment& side : sides) add_stairs(side, side, all);
  }
  return joined(std::move(all));
}

Vec3 turned(Vec3 point, double degrees) {
  // These are rounded so that quarter turns are exact and every system agrees.
  const auto rounded = [](double value) { return std::round(value * 1e9) / 1e9; };
  const double cosine = rounded(std::cos(degrees * std::numbers::pi / 180));
  const double sine = rounded(std::sin(degrees * std::numbers::pi / 180));
  return {point.x * cosine - point.y * sine, point.x * sine + point.y * cosine};
}

std::vector<Rect> joined(std::vector<Rect> boxes) {
  return transposed(joined_sideways(transposed(joined_sideways(std::move(boxes)))));
}

std::vector<Rect> without(const std::vector<Rect>& boxes, const Rect& hole) {
  std::vector<Rect> rest;
  for (const Rect& box : boxes) {
    if (!box.overlaps(hole)) {
      rest.push_back(box);
      continue;
    }
    const double top = std::max(box.top, hole.top);
    const double bottom = std::min(box.bottom, hole.bottom);
    if (box.top < top) rest.push_back({box.left, box.top, box.right, top});
    if (box.left < hole.left) rest.push_back({box.left, top, hole.left, bottom});
    if (hole.right < box.right) rest.push_back({hole.right, top, box.right, bottom});
    if (bottom < box.bottom) rest.push_back({box.left, bottom, box.right, box.bottom});
  }
  return rest;
}

}  // namespace satchel::formats
