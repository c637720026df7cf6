#pragma once

#include "formats/tiled/tiled_properties.h"

namespace satchel::formats::tiled {

// The shape of an object on a map or in a tile's collision editor, in pixels.
class ObjectShape {
 public:
  // `ancestry` is the object and its template. Faults are placed in `document`.
  ObjectShape(const Document& document, const Ancestry& ancestry);

  // Its own figure, as it lies before it is turned and moved to its position.
  Figure figure() const;
  // Turns such a figure and moves it there.
  Figure placed(Figure unplaced) const;
  // The box around its own figure once that is turned, from its position.
  Rect bounds() const;
  // Whether the figure, once placed, is exactly its bounding box.
  bool is_box() const;

  Vec3 position;
  Vec3 size;
  Vec3 corner;  // Where its top left is, from its position.
  double rotation = 0;

 private:
  bool is_ellipse_ = false;
  bool is_capsule_ = false;
  Figure outline_;  // It has no points unless the object is a polygon or a polyline.
};

}  // namespace satchel::formats::tiled
