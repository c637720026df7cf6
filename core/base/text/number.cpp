#include "base/text/number.h"

#include <charconv>

namespace satchel {
namespace {

constexpr std::int64_t kLongestPlainWhole = 40;
constexpr std::int64_t kMostLeadingZeros = 24;

inline std::string_view take_digits(std::string_view& text) {
  std::size_t size = 0;
  while (size < text.size() && text[size] >= '0' && text[size] <= '9') ++size;
  const std::string_view digits = text.substr(0, size);
  text.remove_prefix(size);
  return digits;
}

bool take(std::string_view& text, char wanted) {
  if (!text.starts_with(wanted)) return false;
  text.remove_prefix(1);
  return true;
}

template <class T>
std::optional<T> parse_whole_text(std::string_view text) {
  T value{};
  const char* last = text.data() + text.size();
  const auto [end, error] = std::from_chars(text.data(), last, value);
  if (error != std::errc() || end != last) return std::nullopt;
  return value;
}

// Spells 0.DIGITS × 10^point, where the digits neither start nor end with 0.
std::string spell(std::string digits, std::int64_t point) {
  const auto size = static_cast<std::int64_t>(digits.size());
  if (point > kLongestPlainWhole || point < -kMostLeadingZeros) {
    if (size > 1) digits.insert(1, 1, '.');
    return digits + 'e' + std::to_string(point - 1);
  }
  if (point <= 0) return std::string("0.").append(-point, '0').append(digits);
  if (point >= size) return digits.append(point - size, '0');
  return digits.insert(point, 1, '.');
}

}  // namespace

bool is_plain_number(std::string_view text) {
  if (text.size() > kMostLeadingZeros || text == "-0") return false;
  take(text, '-');
  const std::string_view whole = take_digits(text);
  if (whole.empty() || (whole.size() > 1 && whole.front() == '0')) return false;
  if (!take(text, '.')) return text.empty();
  const std::string_view fraction = take_digits(text);
  return text.empty() && !fraction.empty() && fraction.back() != '0';
}

std::optional<std::string> canonical_number(std::string_view text) {
  const bool negative = take(text, '-');
  if (!negative) take(text, '+');
  const std::string_view unsigned_text = text;
  std::string digits(take_digits(text));
  auto point = static_cast<std::int64_t>(digits.size());
  if (take(text, '.')) digits += take_digits(text);
  if (digits.empty() || !parse_double(unsigned_text)) return std::nullopt;

  const std::size_t first = digits.find_first_not_of('0');
  if (first == std::string::npos) return "0";
  if (take(text, 'e') || take(text, 'E')) {
    take(text, '+');
    point += parse_integer(text).value_or(0);
  }
  digits = digits.substr(first, digits.find_last_not_of('0') + 1 - first);
  std::string spelling = spell(std::move(digits), point - static_cast<std::int64_t>(first));
  return negative ? '-' + spelling : spelling;
}

double power(double base, std::int64_t exponent) {
  if (exponent < 0) return 1 / power(base, -exponent);
  double result = 1;
  for (; exponent > 0; exponent /= 2, base *= base) result *= exponent % 2 == 1 ? base : 1;
  return result;
}

std::optional<std::int64_t> parse_integer(std::string_view text) {
  return parse_whole_text<std::int64_t>(text);
}

std::optional<double> parse_double(std::string_view text) { return parse_whole_text<double>(text); }

}  // namespace satchel
