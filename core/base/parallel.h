#pragma once

#include <cstddef>
#include <functional>

namespace satchel {

// Calls `work` for each index below `count`, on at most `jobs` threads, this one among them.
// If any call throws, one such exception is thrown here once all threads have stopped.
void parallel_for(std::size_t count, std::size_t jobs,
                  const std::function<void(std::size_t)>& work);

}  // namespace satchel
