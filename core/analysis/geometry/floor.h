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

// A connected patch of floor that is all covered by the same gates. A gate is a solid that play can
// clear away, such as a door. So a room is a region with no gates, and a doorway is a region whose
// gate is its door.
struct Region {
  std::vector<ObjectHandle> gates;
  std::vector<RegionHandle> neighbours;
};

// A box that the player's centre cannot enter: a solid, grown by half of the player's size.
struct Barrier {
  Box box;
  ObjectHandle gate;  // Empty for a wall.
};

// One scene's floor, cut into rectangles at the edges of its barriers. There is no grid, so the
// answer is exact for any sizes: a gap that the player just fits is open, as it is in play.
class Floor {
 public:
  // Appends the scene's regions to `regions`, which all scenes share.
  Floor(std::span<const Barrier> barriers, std::vector<Region>& regions);

  // Visits each rectangle that touches the area, with its region.
  template <class Visit>
  void near(const Box& area, const Visit& visit) const {
    std::size_t strip = std::ranges::lower_bound(lines_, area.left) - lines_.begin();
    if (strip > 0) --strip;
    for (; strip + 1 < lines_.size() && lines_[strip] <= area.right; ++strip) {
      const std::span<const Rectangle> rectangles = rectangles_of(strip);
      for (auto rectangle = std::ranges::lower_bound(rectangles, area.bottom, {}, &Rectangle::top);
           rectangle != rectangles.end() && rectangle->bottom <= area.top; ++rectangle) {
        visit(Box{lines_[strip], rectangle->bottom, lines_[strip + 1], rectangle->top},
              rectangle->region);
      }
    }
  }

 private:
  class Cutter;

  struct Rectangle {
    double bottom = 0;
    double top = 0;
    RegionHandle region;
  };

  std::span<const Rectangle> rectangles_of(std::size_t strip) const {
    return std::span(rectangles_).subspan(firsts_[strip], firsts_[strip + 1] - firsts_[strip]);
  }

  std::vector<double> lines_;          // Strip n lies between lines n and n + 1.
  std::vector<std::size_t> firsts_;    // Each strip's first rectangle, and then the total.
  std::vector<Rectangle> rectangles_;  // Strip by strip, from the bottom up.
};

}  // namespace satchel::analysis
