#include "base/json/json_writer.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <utility>

namespace satchel {
namespace {

bool needs_escape(char c) {
  static constexpr std::array<bool, 256> kTable = [] {
    std::array<bool, 256> table{};
    std::fill_n(table.begin(), ' ', true);
    table['"'] = table['\\'] = true;
    return table;
  }();
  return kTable[static_cast<unsigned char>(c)];
}

std::string escaped(std::string_view text) {
  std::string out;
  out.reserve(2 * text.size());
  for (const char c : text) {
    if (needs_escape(c)) out += '\\';
    if (static_cast<unsigned char>(c) >= ' ') {
      out += c;
    } else {
      out += c == '\n' ? "n" : c == '\t' ? "t" : fmt::format("u{:04x}", static_cast<int>(c));
    }
  }
  return out;
}

// Grows the string once, because most of any reply is short names.
void append_quoted(std::string_view text, bool after_comma, bool is_key, std::string& out) {
  const std::size_t quote = out.size() + (after_comma ? 1 : 0);
  out.append((after_comma ? 1 : 0) + text.size() + (is_key ? 3 : 2), '"');
  if (after_comma) out[quote - 1] = ',';
  text.copy(&out[quote + 1], text.size());
  if (is_key) out.back() = ':';
}

void append_text(std::string_view text, bool after_comma, bool is_key, std::string& out) {
  std::ranges::any_of(text, needs_escape) ? append_quoted(escaped(text), after_comma, is_key, out)
                                          : append_quoted(text, after_comma, is_key, out);
}

}  // namespace

JsonWriter& JsonWriter::key(std::string_view name) {
  append_text(name, std::exchange(needs_comma_, false), true, out_);
  return *this;
}

void JsonWriter::integer(std::int64_t value) {
  const fmt::format_int digits(value);
  raw({digits.data(), digits.size()});
}

void JsonWriter::number(double value) {
  std::array<char, 32> digits{};
  const auto written = std::to_chars(digits.begin(), digits.end(), value + 0.0,  // Never -0.
                                     std::chars_format::general);
  raw({digits.begin(), written.ptr});
}

void JsonWriter::text(std::string_view value) {
  append_text(value, std::exchange(needs_comma_, true), false, out_);
}

void JsonWriter::value(Value value) {
  if (value.is_map()) {
    open_map();
    for (const Value member : value) key(member.key()).value(member);
    close_map();
  } else if (value.is_list()) {
    open_list();
    for (const Value element : value) this->value(element);
    close_list();
  } else if (value.is_text()) {
    text(value.text());
  } else {
    raw(value.is_null() ? "null" : value.text());
  }
}

std::string to_json(Value value) {
  std::string json;
  JsonWriter(json).value(value);
  return json;
}

}  // namespace satchel
