#pragma once

#include "formats/levels/shapes.h"

// The walls that keep a player from walking round a level by its outside.
namespace satchel::formats {

// Where a player may be in one level, and what stands in for its edge.
class Footing {
 public:
  // `walls` are the level's own, which need no second wall behind them.
  Footing(const Rect& area, std::span<const Rect> walls);

  const Rect& area() const { return area_; }
  // Whether the level's own walls line all four sides.
  bool is_closed() const { return open_sides_.empty(); }

  // Lets a player of one unit stand at a point on or past the edge, and walk in from there.
  void make_room_at(Vec3 point);

  // Its edge, less where it meets other ground. `scene` is all the scene's ground, with this one.
  std::vector<Rect> edge_walls(std::span<const Footing* const> scene) const;

 private:
  Rect area_;
  std::vector<Rect> open_sides_;  // The wall just outside each.
  std::vector<Rect> alcoves_;
};

}  // namespace satchel::formats
