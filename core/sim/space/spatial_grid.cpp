#include "sim/space/spatial_grid.h"

#include <algorithm>
#include <bit>
#include <utility>

namespace satchel::sim {

void SpatialGrid::reset(std::size_t expected_members) {
  *this = SpatialGrid();
  links_.reserve(expected_members);
  rehash(expected_members);
}

void SpatialGrid::place(std::size_t member, Vec3 centre, Size size) {
  const double extent = std::max(size.width, size.depth);
  std::uint64_t level = 0;
  while (extent > cell_size(level)) ++level;
  const std::uint64_t cell = cell_at(level, line_of(centre.x, level), line_of(centre.y, level));
  if (member >= links_.size()) links_.resize(member + 1);
  if (links_[member].cell == cell) return;

  remove(member);
  margins_.at(level) = std::max({margins_.at(level), extent / 2, 1e-9});
  levels_in_use_ = std::max(levels_in_use_, level + 1);
  if (++members_ > heads_.size()) rehash(members_);
  link(member, cell);
}

void SpatialGrid::remove(std::size_t member) {
  if (member >= links_.size() || links_[member].cell == kNowhere) return;
  const Link gone = std::exchange(links_[member], {});
  if (gone.previous == kNone) {
    heads_[bucket_of(gone.cell)] = gone.next;
  } else {
    links_[gone.previous].next = gone.next;
  }
  if (gone.next != kNone) links_[gone.next].previous = gone.previous;
  --members_;
}

void SpatialGrid::link(std::size_t member, std::uint64_t cell) {
  const auto index = static_cast<std::uint32_t>(member);
  const std::uint32_t next = std::exchange(heads_[bucket_of(cell)], index);
  links_[member] = {cell, next, kNone};
  if (next != kNone) links_[next].previous = index;
}

void SpatialGrid::rehash(std::size_t members) {
  constexpr std::size_t kFewestBuckets = 64;
  heads_.assign(std::bit_ceil(std::max(members, kFewestBuckets)), kNone);
  for (std::size_t member = 0; member < links_.size(); ++member) {
    if (links_[member].cell != kNowhere) link(member, links_[member].cell);
  }
}

}  // namespace satchel::sim
