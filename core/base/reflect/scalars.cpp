#include "base/reflect/scalars.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "base/text/number.h"
#include "base/text/text.h"

namespace satchel {
namespace {

bool within(double value, const Constraints& limits) {
  return (limits.above_min ? value > limits.min : value >= limits.min) && value <= limits.max;
}

void expected_number(std::string_view noun, Value found, const Reading& reading) {
  const std::string range = describe_range(reading.constraints);
  reading.expected(range.empty() ? std::string(noun) : fmt::format("{} ({})", noun, range), found);
}

std::string spell(double bound) {
  return std::floor(bound) == bound ? fmt::format("{:.0f}", bound) : fmt::format("{}", bound);
}

void not_one_of(std::string_view text, std::span<const std::string_view> choices,
                const Reading& reading) {
  reading.fail(fmt::format("must be {}, not {}{}", either(choices), quote(text),
                           did_you_mean(text, choices)));
}

}  // namespace

void Reading::expected(std::string_view wanted, Value found) const {
  fail(fmt::format("must be {}, not {}", wanted, found.brief()));
}

std::string describe_range(const Constraints& constraints) {
  if (std::isinf(constraints.min)) return "";
  const std::string min = spell(constraints.min);
  if (std::isinf(constraints.max)) return min + " or more";
  return constraints.above_min ? fmt::format("above {}, up to {}", min, spell(constraints.max))
                               : fmt::format("{} to {}", min, spell(constraints.max));
}

bool check_text(std::string_view text, const Reading& reading) {
  const Constraints& limits = reading.constraints;
  if (!limits.one_of.empty() && std::ranges::find(limits.one_of, text) == limits.one_of.end()) {
    not_one_of(text, limits.one_of, reading);
  } else if (text.size() > limits.max_length && count_characters(text) > limits.max_length) {
    reading.fail(fmt::format("{} has {}; the most is {}", quote(text),
                             counted(count_characters(text), "character"), limits.max_length));
  } else if (limits.is_name && text.empty()) {
    reading.fail("must not be empty");
  } else if (limits.is_name && has_control_character(text)) {
    reading.fail(fmt::format("{} has a control character; remove it", quote(text)));
  } else {
    return true;
  }
  return false;
}

std::optional<std::size_t> read_choice(Value in, std::span<const std::string_view> choices,
                                       const Reading& reading) {
  if (!in.is_text()) {
    reading.expected(either(choices), in);
    return std::nullopt;
  }
  const auto found = std::ranges::find(choices, in.text());
  if (found != choices.end()) return found - choices.begin();
  not_one_of(in.text(), choices, reading);
  return std::nullopt;
}

void Codec<bool>::read(Value in, bool& out, const Reading& reading) {
  if (in.kind() != Value::Kind::boolean) return reading.expected("true or false", in);
  out = in.is_true();
}

void Codec<std::int64_t>::read(Value in, std::int64_t& out, const Reading& reading) {
  const auto value = in.is_number() ? parse_integer(in.text()) : std::nullopt;
  if (value && within(static_cast<double>(*value), reading.constraints)) {
    out = *value;
    return;
  }
  const bool too_wide = !value && in.is_number() && in.text().find('.') == std::string_view::npos;
  expected_number(too_wide ? "a whole number that fits 64 bits" : "a whole number", in, reading);
}

void Codec<double>::read(Value in, double& out, const Reading& reading) {
  const auto value = in.is_number() ? parse_double(in.text()) : std::nullopt;
  if (!value || !within(*value, reading.constraints)) {
    return expected_number("a number", in, reading);
  }
  out = *value;
}

void Codec<Decimal>::read(Value in, Decimal& out, const Reading& reading) {
  const auto value = in.is_number() ? Decimal::parse(in.text()) : std::nullopt;
  if (!value) return expected_number("a number", in, reading);
  out = *value;
}

void Codec<Decimal>::unpack(Unpacker& in, Decimal& out) {
  const auto value = Decimal::parse(in.text());
  if (!value) Unpacker::fail();
  out = *value;
}

void Codec<std::string>::read(Value in, std::string& out, const Reading& reading) {
  if (in.is_text()) {
    if (check_text(in.text(), reading)) out = in.text();
    return;
  }
  reading.expected("text", in);
  if (!in.text().empty()) reading.problems.back().message += "; put it in quotes";
}

}  // namespace satchel
