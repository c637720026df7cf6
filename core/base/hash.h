#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace satchel {

// 128 bits of XXH3. Digests add and subtract, so the digest of a set can follow its members one
// at a time and does not depend on their order. It detects change; it is not a signature.
struct Digest {
  std::uint64_t high = 0;
  std::uint64_t low = 0;

  static Digest of(std::string_view bytes);

  void operator+=(Digest other) {
    high += other.high;
    low += other.low;
  }
  void operator-=(Digest other) {
    high -= other.high;
    low -= other.low;
  }
  bool operator==(const Digest&) const = default;

  std::string hex() const;
};

}  // namespace satchel
