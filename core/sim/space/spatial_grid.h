#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "model/records/geometry.h"

namespace satchel::sim {

// A rectangle on the ground.
struct Box {
  double left = 0;
  double bottom = 0;
  double right = 0;
  double top = 0;

  static Box around(Vec3 centre, Size size) {
    return {centre.x - size.width / 2, centre.y - size.depth / 2, centre.x + size.width / 2,
            centre.y + size.depth / 2};
  }
  static Box around(Vec3 centre, double radius) {
    return around(centre, Size{2 * radius, 2 * radius});
  }

  Box grown(double x, double y) const { return {left - x, bottom - y, right + x, top + y}; }
};

// Finds what is near a box, in time that does not depend on what is far. Each member is filed by
// its centre in a hashed grid; big ones go in coarser grids, so one long wall slows nothing.
class SpatialGrid {
 public:
  void reset(std::size_t expected_members);
  // Adds the member, or moves it.
  void place(std::size_t member, Vec3 centre, Size size);
  void remove(std::size_t member);
  bool empty() const { return members_ == 0; }

  // Visits every member whose box touches `box`, and some others, once each and in no set order.
  template <class Visit>
  void near(const Box& box, const Visit& visit) const {
    for (std::uint64_t level = 0; level < levels_in_use_; ++level) {
      const double margin = margins_.at(level);
      if (margin == 0) continue;
      const Box area = box.grown(margin, margin);
      const std::uint64_t left = line_of(area.left, level);
      const std::uint64_t right = line_of(area.right, level);
      const std::uint64_t bottom = line_of(area.bottom, level);
      const std::uint64_t top = line_of(area.top, level);
      if ((right - left + 1) * (top - bottom + 1) > heads_.size()) {
        visit_level(level, visit);
        continue;
      }
      for (std::uint64_t y = bottom; y <= top; ++y) {
        for (std::uint64_t x = left; x <= right; ++x) visit_cell(cell_at(level, x, y), visit);
      }
    }
  }

 private:
  static constexpr std::size_t kLevels =
      7;  // Cells are 4, 32, 256 and so on across, up to more than the largest object.
  static constexpr unsigned kLineBits = 30;
  static constexpr std::uint32_t kNone = UINT32_MAX;
  static constexpr std::uint64_t kNowhere = UINT64_MAX;

  struct Link {
    std::uint64_t cell = kNowhere;
    std::uint32_t next = kNone;
    std::uint32_t previous = kNone;
  };

  static constexpr double cell_size(std::uint64_t level) {
    return static_cast<double>(4U << (3 * level));
  }
  static std::uint64_t line_of(double coordinate, std::uint64_t level) {
    constexpr double kMiddle = 1U << (kLineBits - 1);
    static constexpr auto kCellsPerUnit = [] {
      std::array<double, kLevels> cells{};
      for (std::size_t at = 0; at < kLevels; ++at) cells.at(at) = 1 / cell_size(at);
      return cells;
    }();
    return static_cast<std::uint32_t>(coordinate * kCellsPerUnit[level] + kMiddle);
  }
  static std::uint64_t cell_at(std::uint64_t level, std::uint64_t x, std::uint64_t y) {
    return level << (2 * kLineBits) | y << kLineBits | x;
  }
  // Neighbours in a row get neighbouring buckets, which share a cache line.
  std::size_t bucket_of(std::uint64_t cell) const {
    return (cell + ((cell >> kLineBits) * 0x9E3779B97F4A7C15 >> 32U)) & (heads_.size() - 1);
  }

  template <class Visit>
  void visit_cell(std::uint64_t cell, const Visit& visit) const {
    for (auto member = heads_[bucket_of(cell)]; member != kNone; member = links_[member].next) {
      if (links_[member].cell == cell) visit(member);
    }
  }
  template <class Visit>
  void visit_level(std::uint64_t level, const Visit& visit) const {
    for (std::size_t member = 0; member < links_.size(); ++member) {
      if (links_[member].cell >> (2 * kLineBits) == level) visit(member);
    }
  }

  void link(std::size_t member, std::uint64_t cell);
  void rehash(std::size_t members);

  std::vector<std::uint32_t> heads_{kNone};
  std::vector<Link> links_;
  std::array<double, kLevels> margins_{};  // Half the largest size at each level.
  std::uint64_t levels_in_use_ = 0;
  std::size_t members_ = 0;
};

}  // namespace satchel::sim
