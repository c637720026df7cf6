#pragma once

#include <span>
#include <vector>

#include "model/records/geometry.h"

// A scene can hold only axis-aligned boxes, so every shape that an editor can draw is converted to
// those.
namespace satchel::formats {

// An axis-aligned box, with y pointing down. A line along an axis is a box with no width or no
// height.
struct Rect {
  double left = 0;
  double top = 0;
  double right = 0;
  double bottom = 0;

  static Rect around(Vec3 centre, Size size = {});
  // The smallest box that holds the points, of which there must be at least one.
  static Rect bounding(std::span<const Vec3> points);

  double width() const { return right - left; }
  double height() const { return bottom - top; }
  Vec3 centre() const { return {(left + right) / 2, (top + bottom) / 2}; }

  Rect moved(Vec3 by) const { return {left + by.x, top + by.y, right + by.x, bottom + by.y}; }
  Rect grown(double by) const { return {left - by, top - by, right + by, bottom + by}; }
  // The smallest box that holds both.
  Rect with(const Rect& other) const;
  bool contains(const Rect& other) const;
  // Whether they share some area, and not just a side.
  bool overlaps(const Rect& other) const;

  auto operator<=>(const Rect&) const = default;
};

// A filled polygon, or a line through the points.
struct Figure {
  std::vector<Vec3> points;
  bool is_closed = true;

  static Figure box(const Rect& bounds);
  // A box with rounded corners. Radii of half its width and height make an ellipse, and radii of
  // half its shorter side make a capsule.
  static Figure rounded_box(const Rect& bounds, Vec3 radii);

  // Whether it has a diagonal side, which boxes can only approximate.
  bool is_slanted() const;
  // Boxes that cover it. A slanted side becomes stairs, which stand out by at most a quarter of a
  // unit unless the side is more than 256 units long. Throws `too_large` if it takes too many.
  std::vector<Rect> boxes() const;
};

// Rotates a point clockwise about the origin, as seen with y pointing down.
Vec3 turned(Vec3 point, double degrees);

// Covers the same area with fewer boxes, by joining those that line up and touch.
std::vector<Rect> joined(std::vector<Rect> boxes);

// What is left of the boxes outside the hole.
std::vector<Rect> without(const std::vector<Rect>& boxes, const Rect& hole);

}  // namespace satchel::formats
