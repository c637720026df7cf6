#include "formats/tables/columns/cell_numbers.h"

#include <fmt/format.h>

#include <algorithm>
#include <vector>

#include "base/text/number.h"
#include "base/text/text.h"

namespace satchel::formats {
namespace {

constexpr std::size_t kGroupSize = 3;
constexpr std::size_t kLongestNumber = 400;
constexpr std::size_t kShownDigits = 15;
// The first bytes of full-width digits and signs.
constexpr std::string_view kFullWidth = "\xEF\xBC";

std::optional<std::string> rounded(double number) {
  return canonical_number(fmt::format("{:.{}g}", number, kShownDigits));
}

bool is_digit(char c) { return c >= '0' && c <= '9'; }

// A quick test that spares most names a full reading. Past ASCII, a number can start only with a
// minus sign or a full-width character.
bool starts_with_letter(std::string_view text) {
  return static_cast<unsigned char>(text.front()) >= 'A' && !text.starts_with("\u2212") &&
         !text.starts_with(kFullWidth);
}

std::string with_plain_signs(std::string_view text) {
  if (std::ranges::all_of(text, [](char c) { return c >= '+' && c <= 'e'; }))
    return std::string(text);
  std::string plain = replace_all(text, "\u2212", "-");
  for (const std::string_view grouping : {"\u00A0", "\u202F", "\u2019", "'"})
    plain = replace_all(plain, grouping, " ");
  for (char digit = 0; digit < 10;
       ++digit) {  // Full-width, as a Japanese or Chinese keyboard types them.
    plain = replace_all(plain, std::string(kFullWidth) + static_cast<char>('\x90' + digit),
                        std::to_string(digit));
  }
  return replace_all(plain, "\uFF0E", ".");
}

// The digits of a whole part, if its groups are well formed.
std::optional<std::string> ungroup(std::string_view whole, char decimal) {
  const std::vector<std::string_view> groups = split(whole, decimal == '.' ? ", " : ". ");
  std::string digits(groups.front());
  if (groups.size() > 1 && (digits.empty() || digits.size() > kGroupSize || digits.front() == '0'))
    return std::nullopt;
  for (std::size_t index = 1; index < groups.size(); ++index) {
    if (groups[index].size() != kGroupSize) return std::nullopt;
    digits += groups[index];
  }
  return digits;
}

bool is_one_of(std::string_view text, std::initializer_list<std::string_view> words) {
  return std::ranges::any_of(
      words, [&](std::string_view word) { return equal_ignoring_case(text, word); });
}

}  // namespace

std::optional<std::string> read_number(std::string_view text, char decimal) {
  const std::string plain = with_plain_signs(text);
  const std::size_t start = plain.starts_with('-') || plain.starts_with('+') ? 1 : 0;
  const std::size_t end = std::min({plain.find(decimal), plain.find_first_of("eE"), plain.size()});
  const std::optional<std::string> whole =
      ungroup(std::string_view(plain).substr(start, end - start), decimal);
  if (!whole) return std::nullopt;
  std::string rest = plain.substr(end);
  if (rest.starts_with(decimal)) rest.front() = '.';
  return canonical_number(plain.substr(0, start) + *whole + rest);
}

NumberStyle number_style_of(std::string_view text) {
  if (is_plain_number(text)) {
    const auto* const point = std::ranges::find(text, '.');
    if (point == text.end()) return NumberStyle::plain;
    if (text.end() - point - 1 != kGroupSize) return NumberStyle::point;
  }
  const bool hopeless = text.empty() || text.size() > kLongestNumber ||
                        (!is_digit(text.back()) && !text.starts_with(kFullWidth)) ||
                        starts_with_letter(text);
  if (hopeless) return NumberStyle::not_a_number;
  const auto with_point = read_number(text, '.');
  const auto with_comma = read_number(text, ',');
  if (with_point && with_comma)
    return with_point == with_comma ? NumberStyle::plain : NumberStyle::either;
  return with_point   ? NumberStyle::point
         : with_comma ? NumberStyle::comma
                      : NumberStyle::not_a_number;
}

std::string describe_ambiguity(std::string_view text) {
  return fmt::format("{} is {} with --decimal point, or {} with --decimal comma; say which",
                     quote(text), *read_number(text, '.'), *read_number(text, ','));
}

std::optional<std::string> stored_number(std::string_view text) {
  if (is_plain_number(text) &&
      (text.size() <= kShownDigits || text.find('.') == std::string_view::npos))
    return std::string(text);
  const std::optional<double> number = parse_double(canonical_number(text).value_or(""));
  return number ? rounded(*number) : std::nullopt;
}

std::optional<std::string> multiplied(std::string_view number, double factor) {
  const std::optional<std::int64_t> whole = parse_integer(number);
  const std::optional<std::int64_t> times = parse_integer(fmt::format("{}", factor));
  if (!whole || !times) return rounded(parse_double(number).value() * factor);
  std::int64_t product = 0;
  return __builtin_mul_overflow(*whole, *times, &product) ? std::nullopt
                                                          : std::optional(std::to_string(product));
}

std::string describe_fault(std::string_view text) {
  return text.starts_with('=') ? "this formula has no stored value; open the workbook in a "
                                 "spreadsheet program, and save it"
                               : quote(text) + " is a formula's error; mend the formula";
}

// A CSV file has these errors in the language of the program that saved it.
bool is_formula_error(std::string_view text) {
  return text.starts_with('#') &&
         is_one_of(text, {"#DIV/0!", "#N/A",     "#NAME?",    "#NULL!",    "#NUM!",    "#REF!",
                          "#VALUE!", "#SPILL!",  "#ERROR!",   "#CALC!",    "#FIELD!",  "#BLOCKED!",
                          "#BUSY!",  "#PYTHON!", "#CONNECT!", "#UNKNOWN!", "#WERT!",   "#BEZUG!",
                          "#ZAHL!",  "#VALEUR!", "#NOM?",     "#NOMBRE!",  "#¡VALOR!", "#¡REF!"});
}

std::optional<bool> read_boolean_word(std::string_view text) {
  if (is_one_of(text, {"true", "yes"})) return true;
  return is_one_of(text, {"false", "no"}) ? std::optional(false) : std::nullopt;
}

std::optional<bool> read_boolean(std::string_view text) {
  if (const auto word = read_boolean_word(text)) return word;
  if (is_one_of(text, {"1", "y", "t", "x", "on"})) return true;
  return is_one_of(text, {"0", "n", "f", "off"}) ? std::optional(false) : std::nullopt;
}

}  // namespace satchel::formats
