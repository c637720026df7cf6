#pragma once

#include <algorithm>
#include <cstddef>
#include <functional>
#include <vector>

namespace satchel {

std::size_t usable_cores();

// Calls `work` for each index below `count`, on at most `jobs` threads, this one among them.
// If any call throws, one such exception is thrown here once all threads have stopped.
void parallel_for(std::size_t count, std::size_t jobs,
                  const std::function<void(std::size_t)>& work);

// Elements in blocks of a fixed size, so that no result depends on the number of cores.
struct Blocks {
  std::size_t elements;
  std::size_t size;

  std::size_t count() const { return (elements + size - 1) / size; }

  // Calls `work(block, first, last)` for each, on all cores.
  template <class Work>
  void for_each(const Work& work) const {
    if (count() == 1) return work(0, 0, elements);
    parallel_for(count(), usable_cores(), [&](std::size_t block) {
      work(block, block * size, std::min((block + 1) * size, elements));
    });
  }
};

// Merges as it goes, which is quickest on lists that are mostly in order, as people keep them.
template <class T, class Less>
void parallel_stable_sort(std::vector<T>& list, const Less& less) {
  constexpr std::size_t kFirstRun = 4096;
  const auto at = [&](std::size_t index) { return list.begin() + index; };
  Blocks{list.size(), kFirstRun}.for_each([&](std::size_t, std::size_t first, std::size_t last) {
    if (!std::is_sorted(at(first), at(last), less)) std::stable_sort(at(first), at(last), less);
  });
  for (std::size_t run = kFirstRun; run < list.size(); run *= 2) {
    Blocks{list.size(), 2 * run}.for_each([&](std::size_t, std::size_t first, std::size_t last) {
      const std::size_t middle = first + run;
      if (middle < last && less(list[middle], list[middle - 1]))
        std::inplace_merge(at(first), at(middle), at(last), less);
    });
  }
}

}  // namespace satchel
