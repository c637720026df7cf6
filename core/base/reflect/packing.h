#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <cstring>
#include <string>
#include <string_view>

#include "base/error.h"

// The binary form of records and play state: LEB128 counts, zigzag integers, little-endian
// doubles, and text after its length.
namespace satchel {

static_assert(std::endian::native == std::endian::little);

class Packer {
 public:
  void count(std::uint64_t value) {
    for (; value >= 0x80; value >>= 7U) bytes_ += static_cast<char>(value | 0x80U);
    bytes_ += static_cast<char>(value);
  }
  void integer(std::int64_t value) {
    count((static_cast<std::uint64_t>(value) << 1U) ^ (value < 0 ? UINT64_MAX : 0));
  }
  void number(double value) {
    const auto raw = std::bit_cast<std::array<char, sizeof value>>(value + 0.0);  // Never -0.
    bytes_.append(raw.data(), raw.size());
  }
  void text(std::string_view value) {
    count(value.size());
    raw(value);
  }
  void raw(std::string_view bytes) { bytes_ += bytes; }

  std::string_view bytes() const { return bytes_; }
  void clear() { bytes_.clear(); }

 private:
  std::string bytes_;
};

class Unpacker {
 public:
  explicit Unpacker(std::string_view bytes) : rest_(bytes) {}

  std::uint64_t count() {
    std::uint64_t value = 0;
    for (unsigned shift = 0; shift < 64; shift += 7) {
      const auto byte = static_cast<unsigned char>(take(1).front());
      value |= static_cast<std::uint64_t>(byte & 0x7FU) << shift;
      if (byte < 0x80) return value;
    }
    fail();
  }
  std::int64_t integer() {
    const std::uint64_t zigzag = count();
    return static_cast<std::int64_t>((zigzag >> 1U) ^ (0 - (zigzag & 1U)));
  }
  double number() {
    double value = 0;
    std::memcpy(&value, take(sizeof value).data(), sizeof value);
    return value;
  }
  std::string_view text() { return take(count()); }

  bool done() const { return rest_.empty(); }

  [[noreturn]] static void fail() {
    throw Error(ErrorCode::unavailable, "a stored record is damaged; restore the project");
  }

 private:
  std::string_view take(std::uint64_t size) {
    if (size > rest_.size()) fail();
    const std::string_view taken(rest_.data(), size);
    rest_.remove_prefix(size);
    return taken;
  }

  std::string_view rest_;
};

}  // namespace satchel
