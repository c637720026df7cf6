#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "base/handle.h"
#include "sim/space/spatial_grid.h"
#include "sim/world/state.h"

namespace satchel::analysis {

using sim::Box;
using sim::ObjectHandle;

struct Region;
using RegionHandle = Handle<Region>;

// A connected patch of ground that is all behind the same gates. A gate is a solid that play can
// clear away, such as a door. A room has none, and a doorway has its door.
struct Region {
  std::vector<ObjectHandle> gates;
  std::vector<RegionHandle> neighbours;
};

// Where the player's centre cannot go.
struct Obstacle {
  Box box;
  ObjectHandle gate;  // Empty for a wall.
};

// One scene's ground, cut into rectangles at the edges of its obstacles. There is no grid, so the
// answer is exact for any sizes: a gap that the player just fits is open, as it is in play.
class Floor {
 public:
  // Adds its regions to the list.
  Floor(std::span<const Obstacle> obstacles, std::vector<Region>& regions);

  // Visits each rectangle that touches the area, with its region.
  template <class Visit>
  void near(const Box& area, const Visit& visit) const {
    std::size_t strip = std::ranges::lower_bound(lines_, area.left) - lines_.begin();
    for (strip -= strip > 0 ? 1 : 0; strip + 1 < lines_.size() && lines_[strip] <= area.right;
         ++strip) {
      const std::span<const Piece> pieces = pieces_of(strip);
      for (auto piece = std::ranges::lower_bound(pieces, area.bottom, {}, &Piece::top);
           piece != pieces.end() && piece->bottom <= area.top; ++piece) {
        visit(Box{lines_[strip], piece->bottom, lines_[strip + 1], piece->top}, piece->region);
      }
    }
  }

 private:
  class Cutter;

  struct Piece {
    double bottom = 0;
    double top = 0;
    RegionHandle region;
  };

  std::span<const Piece> pieces_of(std::size_t strip) const {
    return std::span(pieces_).subspan(firsts_[strip], firsts_[strip + 1] - firsts_[strip]);
  }

  std::vector<double> lines_;        // Strip n lies between lines n and n + 1.
  std::vector<std::size_t> firsts_;  // Each strip's first piece, and then the number of pieces.
  std::vector<Piece> pieces_;        // Strip by strip, from the bottom up.
};

}  // namespace satchel::analysis
