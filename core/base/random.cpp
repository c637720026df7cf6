#include "base/random.h"

#include "base/hash.h"

namespace satchel {
namespace {

constexpr std::uint64_t kGoldenGamma = 0x9E3779B97F4A7C15;

std::uint64_t mix(std::uint64_t bits) {
  bits = (bits ^ (bits >> 30U)) * 0xBF58476D1CE4E5B9;
  bits = (bits ^ (bits >> 27U)) * 0x94D049BB133111EB;
  return bits ^ (bits >> 31U);
}

}  // namespace

RandomStream::RandomStream(std::int64_t seed, std::string_view name, std::int64_t& draws)
    : origin_(mix(static_cast<std::uint64_t>(seed)) ^ Digest::of(name).low), draws_(draws) {}

std::uint64_t RandomStream::bits() {
  return mix(origin_ + kGoldenGamma * static_cast<std::uint64_t>(++draws_));
}

std::int64_t RandomStream::between(std::int64_t low, std::int64_t high) {
  const std::uint64_t span = static_cast<std::uint64_t>(high) - static_cast<std::uint64_t>(low) + 1;
  std::uint64_t draw = bits();
  if (span != 0) {
    // The lowest 2^64 mod span draws would make small results likelier.
    while (draw < (0 - span) % span) draw = bits();
    draw %= span;
  }
  return static_cast<std::int64_t>(static_cast<std::uint64_t>(low) + draw);
}

double RandomStream::fraction() { return static_cast<double>(bits() >> 11U) * 0x1p-53; }

}  // namespace satchel
