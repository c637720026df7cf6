#pragma once

#include <compare>
#include <cstddef>
#include <cstdint>

namespace satchel {

// An index that knows what it indexes, so an actor cannot be passed for a bag. Empty by default.
template <class Target>
class Handle {
 public:
  constexpr Handle() = default;
  constexpr explicit Handle(std::size_t index) : index_(static_cast<std::uint32_t>(index)) {}

  constexpr std::size_t index() const { return index_; }
  constexpr explicit operator bool() const { return index_ != kNone; }
  constexpr auto operator<=>(const Handle&) const = default;

 private:
  static constexpr std::uint32_t kNone = UINT32_MAX;

  std::uint32_t index_ = kNone;
};

}  // namespace satchel
