#pragma once

#include "formats/levels/shapes.h"

// Builds the walls around a level. Without them, a player could get past a door by walking round
// the outside of the map.
namespace satchel::formats {

// The area of one level in which a player may walk, and the sides of it that need a wall.
class WalkableArea {
 public:
  // `walls` are those that the level has already. A side that they cover needs no other wall.
  WalkableArea(const Rect& area, std::span<const Rect> walls);

  const Rect& area() const { return area_; }
  // Whether the level's own walls line all four sides.
  bool is_closed() const { return open_sides_.empty(); }

  // Adds an alcove, so that a player one unit wide can stand at a point on or beyond the edge and
  // walk in from there.
  void make_room_at(Vec3 point);

  // Returns the walls along its edge, with gaps where it meets another level. `scene` has the areas
  // of all the scene's levels, including this one.
  std::vector<Rect> edge_walls(std::span<const WalkableArea* const> scene) const;

 private:
  Rect area_;
  std::vector<Rect> open_sides_;  // For each side that needs one, the wall just outside it.
  std::vector<Rect> alcoves_;
};

}  // namespace satchel::formats
