#pragma once

#include <cstdint>
#include <string_view>

namespace satchel {

// One named stream of random numbers: SplitMix64, started from the seed and the name's XXH3 hash.
// Its whole state is the number of draws, which the caller keeps. Streams do not disturb each
// other.
class RandomStream {
 public:
  RandomStream(std::int64_t seed, std::string_view name, std::int64_t& draws);

  std::uint64_t bits();
  // Uniform, with both ends included.
  std::int64_t between(std::int64_t low, std::int64_t high);
  // Uniform, from 0 up to but not including 1.
  double fraction();

 private:
  std::uint64_t origin_;
  std::int64_t& draws_;
};

}  // namespace satchel
