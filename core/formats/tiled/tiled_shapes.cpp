#include "formats/tiled/tiled_shapes.h"

namespace satchel::formats::tiled {

ObjectShape::ObjectShape(const Document& document, const Ancestry& ancestry)
    : is_ellipse_(inherited(ancestry, "ellipse").text() == "true"),
      is_capsule_(inherited(ancestry, "capsule").text() == "true") {
  const auto number = [&](std::string_view key) {
    return number_in(document, ancestry[0], key, number_in(document, ancestry[1], key, 0));
  };
  position = {number("x"), number("y")};
  size = {number("width"), number("height")};
  rotation = number("rotation");
  outline_.is_closed = inherited(ancestry, "polygon").exists();
  for (const Value point : inherited(ancestry, outline_.is_closed ? "polygon" : "polyline"))
    outline_.points.push_back({number_in(document, point, "x"), number_in(document, point, "y")});
}

Figure ObjectShape::figure() const {
  if (!outline_.points.empty()) return outline_;
  const Rect box = Rect::bounding(std::array{corner, corner + size});
  const double radius = std::min(box.width(), box.height()) / 2;
  if (is_capsule_) return Figure::rounded_box(box, {radius, radius});
  if (is_ellipse_) return Figure::rounded_box(box, {box.width() / 2, box.height() / 2});
  return Figure::box(box);
}

Figure ObjectShape::placed(Figure unplaced) const {
  for (Vec3& point : unplaced.points) point = position + turned(point, rotation);
  return unplaced;
}

Rect ObjectShape::bounds() const {
  std::vector<Vec3> points = figure().points;
  for (Vec3& point : points) point = turned(point, rotation);
  return Rect::bounding(points);
}

bool ObjectShape::is_box() const {
  if (!outline_.points.empty()) return false;
  const bool is_point = size == Vec3();
  return is_point || (!is_ellipse_ && !is_capsule_ && std::fmod(rotation, 90) == 0);
}

}  // namespace satchel::formats::tiled
