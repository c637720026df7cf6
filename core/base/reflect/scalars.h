#pragma once

#include <optional>
#include <type_traits>

#include "base/reflect/type.h"
#include "base/text/decimal.h"

// Codecs for booleans, numbers, text and enums.
namespace satchel {

// "1 to 9999", "above 0", or nothing if the constraints set no range.
std::string describe_range(const Constraints& constraints);

// Reports text, or a map key, that breaks the textual constraints.
bool check_text(std::string_view text, const Reading& reading);

std::optional<std::size_t> read_choice(Value in, std::span<const std::string_view> choices,
                                       const Reading& reading);

template <>
struct Codec<bool> : PlainCodec<bool> {
  static Outline outline() { return {Shape::boolean}; }
  static void read(Value in, bool& out, const Reading& reading);
  static void write(bool value, const Writing& writing) { writing.json.boolean(value); }
  static void pack(bool value, Packer& out) { out.count(value ? 1 : 0); }
  static void unpack(Unpacker& in, bool& out) { out = in.count() != 0; }
};

template <>
struct Codec<std::int64_t> : PlainCodec<std::int64_t> {
  static Outline outline() { return {Shape::integer}; }
  static void read(Value in, std::int64_t& out, const Reading& reading);
  static void write(std::int64_t value, const Writing& writing) { writing.json.integer(value); }
  static void pack(std::int64_t value, Packer& out) { out.integer(value); }
  static void unpack(Unpacker& in, std::int64_t& out) { out = in.integer(); }
};

template <>
struct Codec<double> : PlainCodec<double> {
  static Outline outline() { return {Shape::number}; }
  static void read(Value in, double& out, const Reading& reading);
  static void write(double value, const Writing& writing) { writing.json.number(value); }
  static void pack(double value, Packer& out) { out.number(value); }
  static void unpack(Unpacker& in, double& out) { out = in.number(); }
};

template <>
struct Codec<Decimal> : PlainCodec<Decimal> {
  static Outline outline() { return {Shape::number}; }
  static void read(Value in, Decimal& out, const Reading& reading);
  static void write(Decimal value, const Writing& writing) { writing.json.raw(value.to_string()); }
  static void pack(Decimal value, Packer& out) { out.text(value.to_string()); }
  static void unpack(Unpacker& in, Decimal& out);
};

template <>
struct Codec<std::string> : PlainCodec<std::string> {
  static Outline outline() { return {Shape::text}; }
  static void read(Value in, std::string& out, const Reading& reading);
  static void write(const std::string& value, const Writing& writing) { writing.json.text(value); }
  static void pack(const std::string& value, Packer& out) { out.text(value); }
  static void unpack(Unpacker& in, std::string& out) { out = in.text(); }
  static void visit(std::string& value, const Visiting& visiting) {
    const Domain* domain = visiting.constraints.refers_to;
    if (domain != nullptr) visiting.visitor(*domain, visiting.path, value);
  }
};

// For replies that point at text which outlives them.
template <>
struct Codec<std::string_view> : TransientCodec<std::string_view> {
  static Outline outline() { return {Shape::text}; }
  static void read(Value in, std::string_view& out, const Reading& reading) {
    if (!in.is_text()) return reading.expected("text", in);
    out = in.text();
  }
  static void write(std::string_view value, const Writing& writing) { writing.json.text(value); }
};

// An enum takes part by having a constexpr names_of(Enum) beside it. Stored values are positions
// in that list, so new names go at the end.
template <class Enum>
inline constexpr auto kNamesOf = names_of(Enum{});

template <class Enum>
constexpr std::string_view name_of(Enum value) {
  return kNamesOf<Enum>[static_cast<std::size_t>(value)];
}

template <class Enum>
requires std::is_enum_v<Enum>
struct Codec<Enum> : PlainCodec<Enum> {
  static Outline outline() { return {.shape = Shape::choice, .choices = kNamesOf<Enum>}; }
  static void read(Value in, Enum& out, const Reading& reading) {
    if (const auto index = read_choice(in, kNamesOf<Enum>, reading))
      out = static_cast<Enum>(*index);
  }
  static void write(Enum value, const Writing& writing) { writing.json.text(name_of(value)); }
  static void pack(Enum value, Packer& out) { out.count(static_cast<std::uint64_t>(value)); }
  static void unpack(Unpacker& in, Enum& out) {
    const std::uint64_t index = in.count();
    if (index >= kNamesOf<Enum>.size()) Unpacker::fail();
    out = static_cast<Enum>(index);
  }
};

}  // namespace satchel
