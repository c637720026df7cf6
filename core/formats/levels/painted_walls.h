#pragma once

#include "formats/levels/level.h"

namespace satchel::formats {

// A wall that is made from tiles or from a level's edge, and so has no id in the editor. Its name
// stays the same from one import to the next, as long as the wall does.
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

  void fill_cells(const TileGroup& tile_group);
  // Adds the group's collision shapes in each of its cells. Throws `too_large` if there are too
  // many.
  void add_shapes(const TileGroup& tile_group);

  std::vector<WallBox> boxes() const;
  // A cell that is solid in several layers counts once.
  std::int64_t solid_cells() const;

  // Returns the middle of the point's cell if a player at the point would overlap a solid cell, and
  // otherwise the point itself. Designers seldom place a point exactly, and a wall does not stop a
  // player who starts partly inside it.
  Vec3 clear_of_cells(Vec3 point) const;

 private:
  const Level& level_;
  std::vector<Cells> cells_;  // One for each of the level's grids.
  std::vector<Rect> shapes_;
};

}  // namespace satchel::formats
