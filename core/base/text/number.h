#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

// Numbers stay text until a field gives them a type, so no digit is lost on the way. Each has one
// canonical spelling: JSON's, without needless zeros, and with an exponent only when extreme.
namespace satchel {

// True if the text is already canonical. This is quick, and false means only "ask
// canonical_number".
bool is_plain_number(std::string_view text);

// Reads [+-]digits[.digits][e[+-]digits], exactly. Nothing if it is not that, or beyond a double.
std::optional<std::string> canonical_number(std::string_view text);

// Raises to a power by multiplication alone, so that the result is the same on every system.
double power(double base, std::int64_t exponent);

// These ignore the locale, and give nothing unless the whole text is a number.
std::optional<std::int64_t> parse_integer(std::string_view text);
std::optional<double> parse_double(std::string_view text);

}  // namespace satchel
