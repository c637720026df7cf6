#include "base/json_writer.h"

#include <fmt/format.h>

#include <array>
#include <charconv>

namespace satchel {

JsonWriter& JsonWriter::key(std::string_view name) {
  text(name);
  out_ += ':';
  needs_comma_ = false;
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
  separate();
  out_ += '"';
  std::size_t written = 0;
  for (std::size_t at = 0; at < value.size(); ++at) {
    const auto byte = static_cast<unsigned char>(value[at]);
    if (byte >= 0x20 && byte != '"' && byte != '\\') continue;
    out_.append(value.substr(written, at - written)) += '\\';
    written = at + 1;
    if (byte >= 0x20) {
      out_ += value[at];
    } else {
      out_ += byte == '\n' ? "n" : byte == '\t' ? "t" : fmt::format("u{:04x}", byte);
    }
  }
  out_.append(value.substr(written)) += '"';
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
