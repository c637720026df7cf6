#include "analysis/geometry/floor.h"

#include <cmath>
#include <set>

#include "analysis/geometry/disjoint_sets.h"

namespace satchel::analysis {
namespace {

constexpr double kEdgeOfTheWorld = 2 * Vec3::kMaxCoordinate;
// This many take about a gigabyte. Only tens of thousands of solids that are not on a grid make so
// many.
constexpr std::size_t kMostRectangles = 25'000'000;

// Shrinks a box by the simulation's tolerance, so that boxes which only touch leave a gap.
Box shrunk(const Box& box) {
  const auto up = [](double at) {
    return std::max(at + sim::kTolerance, std::nextafter(at, HUGE_VAL));
  };
  return {up(box.left), up(box.bottom), -up(-box.right), -up(-box.top)};
}

// Where a barrier begins or ends, along either axis.
struct Edge {
  double at = 0;
  std::size_t barrier = 0;
  bool begins = false;

  auto operator<=>(const Edge&) const = default;
};

}  // namespace

// A sweep line that moves from left to right. It starts a vertical strip at each side of a barrier,
// and cuts the strip into rectangles at the tops and bottoms of the barriers that cross it.
// Rectangles that touch and have the same gates are joined into a region.
class Floor::Cutter {
 public:
  Cutter(Floor& floor, std::span<const Barrier> barriers) : floor_(floor), barriers_(barriers) {}

  void cut() {
    std::vector<Edge> sides;
    for (std::size_t index = 0; index < barriers_.size(); ++index) {
      const Box box = shrunk(barriers_[index].box);
      if (box.left >= box.right || box.bottom >= box.top) continue;
      sides.insert(sides.end(), {{box.left, index, true}, {box.right, index, false}});
    }
    std::ranges::sort(sides);

    floor_.lines_ = {-kEdgeOfTheWorld};
    floor_.firsts_ = {0};
    for (const Edge& side : sides) {
      if (side.at > floor_.lines_.back()) cut_strip(side.at);
      pass(side);
    }
    cut_strip(kEdgeOfTheWorld);
  }

  void name_regions(std::vector<Region>& regions) {
    std::vector<Rectangle>& rectangles = floor_.rectangles_;
    for (std::size_t index = 0; index < rectangles.size(); ++index) {
      if (const std::size_t first = groups_.group_of(index); first != index) {
        rectangles[index].region = rectangles[first].region;
      } else {
        rectangles[index].region = RegionHandle(regions.size());
        regions.push_back({*gates_of_[index]});
      }
    }
    std::set<std::pair<RegionHandle, RegionHandle>> borders;
    for (const auto& [one, other] : borders_) {
      borders.emplace(rectangles[one].region, rectangles[other].region);
      borders.emplace(rectangles[other].region, rectangles[one].region);
    }
    for (const auto& [from, to] : borders) regions[from.index()].neighbours.push_back(to);
  }

 private:
  void pass(const Edge& side) {
    const Box box = shrunk(barriers_[side.barrier].box);
    for (const Edge& end : {Edge{box.bottom, side.barrier, true}, {box.top, side.barrier, false}}) {
      const auto place = std::ranges::lower_bound(crossing_, end);
      if (side.begins) {
        crossing_.insert(place, end);
      } else {
        crossing_.erase(place);
      }
    }
  }

  void cut_strip(double right) {
    std::int64_t walls = 0;
    std::vector<ObjectHandle> gates;
    double bottom = -kEdgeOfTheWorld;
    for (const Edge& end : crossing_) {
      if (walls == 0 && end.at > bottom) add_rectangle(bottom, end.at, gates);
      bottom = end.at;
      const ObjectHandle gate = barriers_[end.barrier].gate;
      if (!gate) {
        walls += end.begins ? 1 : -1;
        continue;
      }
      const auto place = std::ranges::lower_bound(gates, gate);
      if (end.begins) {
        gates.insert(place, gate);
      } else {
        gates.erase(place);
      }
    }
    add_rectangle(bottom, kEdgeOfTheWorld, {});
    if (floor_.rectangles_.size() > kMostRectangles)
      throw Error(ErrorCode::too_large,
                  "a scene has too many solids out of line with each other to be checked");
    floor_.lines_.push_back(right);
    floor_.firsts_.push_back(floor_.rectangles_.size());
    if (floor_.firsts_.size() > 2) join_to_last_strip();
  }

  void add_rectangle(double bottom, double top, const std::vector<ObjectHandle>& gates) {
    const std::size_t index = floor_.rectangles_.size();
    floor_.rectangles_.push_back({bottom, top});
    gates_of_.push_back(&*gate_sets_.insert(gates).first);
    groups_.add();
    if (index > floor_.firsts_.back() && floor_.rectangles_[index - 1].top == bottom)
      join(index - 1, index);
  }

  void join_to_last_strip() {
    const std::vector<Rectangle>& rectangles = floor_.rectangles_;
    const std::size_t middle = floor_.firsts_.end()[-2];
    for (std::size_t left = floor_.firsts_.end()[-3], right = middle;
         left < middle && right < rectangles.size();) {
      if (rectangles[left].bottom < rectangles[right].top &&
          rectangles[right].bottom < rectangles[left].top)
        join(left, right);
      if (rectangles[left].top < rectangles[right].top) {
        ++left;
      } else {
        ++right;
      }
    }
  }

  void join(std::size_t one, std::size_t other) {
    if (gates_of_[one] == gates_of_[other]) return groups_.join(one, other);
    borders_.emplace_back(one, other);
  }

  Floor& floor_;
  std::span<const Barrier> barriers_;
  std::vector<Edge> crossing_;  // The bottoms and tops of what crosses this strip, in order.
  std::set<std::vector<ObjectHandle>> gate_sets_;
  std::vector<const std::vector<ObjectHandle>*> gates_of_;  // By rectangle.
  DisjointSets groups_;
  std::vector<std::pair<std::size_t, std::size_t>> borders_;
};

Floor::Floor(std::span<const Barrier> barriers, std::vector<Region>& regions) {
  Cutter cutter(*this, barriers);
  cutter.cut();
  cutter.name_regions(regions);
}

}  // namespace satchel::analysis
