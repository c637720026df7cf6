#include "base/text/decimal.h"

#include <fmt/format.h>

#include <algorithm>
#include <limits>

#include "base/text/number.h"

namespace satchel {
namespace {

constexpr std::size_t kPlaces = 18;
constexpr std::int64_t kUnitsInOne = 1'000'000'000'000'000'000;

}  // namespace

std::optional<Decimal> Decimal::parse(std::string_view number) {
  const std::optional<double> rough = parse_double(number);
  if (!rough || *rough < 0 || *rough > kMax) return std::nullopt;
  // Within this range, only a number far below the last place is spelt with an exponent.
  if (number.find('e') != std::string_view::npos) return Decimal();

  const std::size_t point = std::min(number.find('.'), number.size());
  Units units = 0;
  for (std::size_t at = 0; at <= point + kPlaces; ++at) {
    if (at != point) units = units * 10 + (at < number.size() ? number[at] - '0' : 0);
  }
  return Decimal(units);
}

Decimal Decimal::largest() { return Decimal(static_cast<Units>(kMax) * kUnitsInOne); }

std::string Decimal::to_string() const {
  std::string text = fmt::format("{}.{:018}", static_cast<std::uint64_t>(units_ / kUnitsInOne),
                                 static_cast<std::uint64_t>(units_ % kUnitsInOne));
  text.erase(text.find_last_not_of('0') + 1);
  if (text.back() == '.') text.pop_back();
  return text;
}

std::int64_t Decimal::fits(Decimal unit) const {
  constexpr std::int64_t kMost = std::numeric_limits<std::int64_t>::max();
  if (unit.units_ == 0) return kMost;
  return static_cast<std::int64_t>(std::clamp<Units>(units_ / unit.units_, 0, kMost));
}

}  // namespace satchel
