#pragma once

#include "formats/levels/shapes.h"

namespace satchel::formats {

// A rectangle of cells, given by its top left cell and its size.
struct CellBox {
  std::int64_t x = 0;
  std::int64_t y = 0;
  std::int64_t width = 1;
  std::int64_t height = 1;
};

// A set of cells, kept as runs along the rows.
struct Cells {
  std::vector<CellBox> runs;  // Each is one row high. They may overlap.

  void add(std::int64_t x, std::int64_t y);
  void add(const Cells& other);
  // The number of cells. One that was added twice counts twice.
  std::int64_t count() const;
  // Returns a small set of boxes that cover exactly these cells, and do not overlap.
  std::vector<CellBox> boxes() const;
};

// Where the cells of a layer lie in its scene.
struct CellGrid {
  Vec3 origin;
  double cell_size = 1;

  Vec3 corner_of(std::int64_t x, std::int64_t y) const;
  Size size_of(const CellBox& box) const;
  Vec3 centre_of(const CellBox& box) const;
  Rect bounds_of(const CellBox& box) const { return Rect::around(centre_of(box), size_of(box)); }

  bool operator==(const CellGrid&) const = default;
};

}  // namespace satchel::formats
