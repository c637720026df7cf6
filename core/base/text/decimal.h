#pragma once

#include <compare>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace satchel {

// An exact amount from 0 to 10^19, to 18 places. Three weights of 0.1 make 0.3, not nearly 0.3.
class Decimal {
 public:
  static constexpr double kMax = 1e19;

  // From a canonical number; nothing if out of range. Places past the 18th are dropped.
  static std::optional<Decimal> parse(std::string_view number);

  static Decimal largest();

  std::string to_string() const;

  // How many times `unit` fits into this amount, up to INT64_MAX. A unit of 0 gives INT64_MAX.
  std::int64_t fits(Decimal unit) const;

  // These do not check for overflow, so a caller asks `fits` first.
  Decimal operator+(Decimal other) const { return Decimal(units_ + other.units_); }
  Decimal operator-(Decimal other) const { return Decimal(units_ - other.units_); }
  Decimal operator*(std::int64_t count) const { return Decimal(units_ * count); }

  Decimal() = default;
  auto operator<=>(const Decimal&) const = default;

 private:
  __extension__ using Units = __int128;

  explicit Decimal(Units units) : units_(units) {}

  Units units_ = 0;
};

}  // namespace satchel
