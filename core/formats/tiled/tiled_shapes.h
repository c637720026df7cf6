#pragma once

#include "formats/tiled/tiled_properties.h"

namespace satchel::formats::tiled {

// The shape of an object on a map or in a tile's collision editor, in pixels.
class ObjectShape {
 public:
  // `ancestry` is the object and its template. Errors give their line in `document`.
  ObjectShape(const Document& document, const Ancestry& ancestry);

  // The outline before the object's rotation and position are applied.
  Figure figure() const;
  // Applies the object's rotation and position to a figure.
  Figure placed(Figure unplaced) const;
  // The bounding box of the rotated outline, relative to the object's position.
  Rect bounds() const;
  // Whether the figure, once placed, is exactly its bounding box.
  bool is_box() const;

  Vec3 position;
  Vec3 size;
  Vec3 corner;  // Its top left, relative to its position.
  double rotation = 0;

 private:
  bool is_ellipse_ = false;
  bool is_capsule_ = false;
  Figure outline_;  // It has no points unless the object is a polygon or a polyline.
};

}  // namespace satchel::formats::tiled
