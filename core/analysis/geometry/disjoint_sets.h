#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

namespace satchel::analysis {

// A union-find structure over the numbers from 0. Each group is known by its lowest member.
class DisjointSets {
 public:
  explicit DisjointSets(std::size_t members = 0) {
    while (parents_.size() < members) add();
  }

  void add() { parents_.push_back(static_cast<std::uint32_t>(parents_.size())); }

  std::size_t group_of(std::size_t member) {
    while (parents_[member] != member) {
      // Pointing each member at its grandparent keeps later searches short.
      parents_[member] = parents_[parents_[member]];
      member = parents_[member];
    }
    return member;
  }

  void join(std::size_t one, std::size_t other) {
    const auto [low, high] = std::minmax({group_of(one), group_of(other)});
    parents_[high] = static_cast<std::uint32_t>(low);
  }

 private:
  std::vector<std::uint32_t> parents_;
};

}  // namespace satchel::analysis
