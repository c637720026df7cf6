#pragma once

#include "formats/levels/level.h"

namespace satchel::formats {

// A wall that is no entity of the editor's, with a name that stays the same while the wall does.
struct WallBox {
  std::string id;
  Vec3 centre;
  Size size;

  // The name is made from `kind` and the box's corners.
  static WallBox of(std::string_view kind, const Rect& box);
};

// Gathers the solid tiles of all a level's layers, and joins them into few boxes.
class PaintedWalls {
 public:
  explicit PaintedWalls(const Level& level) : level_(level), cells_(level.grids.size()) {}

  void fill_cells(const Painting& painting);
  // Adds the painting's figures in each of its cells. Throws `too_large` if there are too many.
  void add_shapes(const Painting& painting);

  std::vector<WallBox> boxes() const;
  // A cell that is solid in several layers counts once.
  std::int64_t solid_cells() const;

  // A point is seldom put down exactly, and a wall does not hold one who starts partly inside it.
  // This gives the middle of the point's cell if a player there would overlap a solid one.
  Vec3 clear_of_cells(Vec3 point) const;

 private:
  const Level& level_;
  std::vector<Cells> cells_;  // One for each of the level's grids.
  std::vector<Rect> shapes_;
};

}  // namespace satchel::formats
