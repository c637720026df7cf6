#include "base/json/json.h"

#include <fmt/format.h>
#include <simdjson.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/error.h"
#include "base/json/hand_kept_json.h"
#include "base/json/locator.h"
#include "base/text/number.h"
#include "base/text/text.h"

namespace satchel {
namespace {

namespace ondemand = simdjson::ondemand;
using Kind = Value::Kind;

static_assert(kJsonPadding >= simdjson::SIMDJSON_PADDING);

template <class Json>
std::string_view token_of(Json& json) {
  const std::string_view with_spaces = json.raw_json_token();
  return with_spaces.substr(0, with_spaces.find_last_not_of(" \t\r\n") + 1);
}

class JsonReader {
 public:
  explicit JsonReader(std::string text) : document_(padded(std::move(text))) {
    constexpr std::size_t kBytesPerValue = 16;
    document_.reserve(document_.source().size() / kBytesPerValue + 4);
  }

  std::string_view text() const { return without_byte_order_mark(document_.source()); }
  Document& document() { return document_; }

  // Reads a part of the text that is one whole JSON value.
  void read(std::string_view part) {
    try {
      ondemand::document json =
          parser_.iterate(part.data(), part.size(), part.size() + kJsonPadding);
      if (json.is_scalar()) {
        add_scalar(json, {});
        if (token_of(json) != trim(part)) explain(part);
      } else {
        add(json.get_value(), {});
        if (json.current_location().error() == simdjson::SUCCESS) explain(part);
      }
    } catch (const simdjson::simdjson_error&) {
      explain(part);
    }
  }

 private:
  static std::string padded(std::string text) {
    text.reserve(text.size() + kJsonPadding);
    return text;
  }

  std::size_t offset_of(std::string_view token) const {
    return token.data() - document_.source().data();
  }

  void add(ondemand::value json, std::string_view key) {
    const ondemand::json_type type = json.type();
    if (type == ondemand::json_type::object) {
      document_.open(Kind::map, key, offset_of(json.raw_json_token()));
      for (ondemand::field member : json.get_object()) {
        const char* spelt = member.key().raw();
        const std::string_view name = stable(member.unescaped_key(), spelt);
        add(member.value(), name);
      }
      document_.close_checked();
    } else if (type == ondemand::json_type::array) {
      document_.open(Kind::list, key, offset_of(json.raw_json_token()));
      for (ondemand::value element : json.get_array()) add(element, {});
      document_.close();
    } else {
      add_scalar(json, key);
    }
  }

  template <class Json>
  void add_scalar(Json& json, std::string_view key) {
    const std::string_view token = token_of(json);
    const std::size_t offset = offset_of(token);
    if (token.starts_with('"')) {
      document_.add(Kind::text, key, stable(json.get_string(), token.data() + 1), offset);
    } else if (token == "true" || token == "false") {
      document_.add(Kind::boolean, key, token, offset);
    } else if (token == "null") {
      document_.add(Kind::null, key, {}, offset);
    } else if (is_plain_number(token)) {
      document_.add(Kind::number, key, token, offset);
    } else {
      json.get_double().value();  // Holds the spelling to JSON's grammar.
      std::optional<std::string> number = canonical_number(token);
      if (!number) document_.fail(offset, fmt::format("{} is out of range", quote(token)));
      document_.add(Kind::number, key, document_.keep(std::move(*number)), offset);
    }
  }

  // The parser reuses its buffer, so point into the source unless the text had escapes.
  std::string_view stable(std::string_view unescaped, const char* spelt) {
    const std::string_view in_source(spelt, unescaped.size());
    const bool escaped = in_source.find('\\') != std::string_view::npos;
    return escaped ? document_.keep(std::string(unescaped)) : in_source;
  }

  // simdjson says only that the text is bad. nlohmann says where and why.
  [[noreturn]] void explain(std::string_view part) const {
    std::size_t at = part.find('\0');
    std::string cause = "it has a NUL byte";
    try {
      const auto keep_nothing = [](int, nlohmann::json::parse_event_t, nlohmann::json&) {
        return false;
      };
      [[maybe_unused]] const auto nothing = nlohmann::json::parse(part, keep_nothing);
    } catch (const nlohmann::json::parse_error& error) {
      const std::string_view what = error.what();
      cause = what.substr(what.find(": ") + 2);
      at = error.byte - 1;
    } catch (const nlohmann::json::out_of_range&) {
      cause = "a number is too large";
    }
    refuse_conflict_markers(document_.source());
    constexpr std::size_t kLongestCause = 240;
    document_.fail(offset_of(part) + (at == std::string_view::npos ? 0 : at),
                   "this is not JSON: " + printable(repair_utf8(cause.substr(0, kLongestCause))));
  }

  Document document_;
  ondemand::parser parser_;
};

bool is_json_lines(std::string_view text) {
  text = trim(text);
  const std::size_t line_end = text.find('\n');
  return line_end != std::string_view::npos && text.starts_with('{') &&
         trim(text.substr(0, line_end)).ends_with('}');
}

Document read_value_or_lines(JsonReader& reader) {
  if (is_json_lines(reader.text())) {
    reader.document().open(Kind::list, {});
    for (const std::string_view line : split(reader.text(), "\n")) {
      if (!trim(line).empty()) reader.read(line);
    }
    reader.document().close();
  } else {
    reader.read(reader.text());
  }
  return std::move(reader.document());
}

}  // namespace

Document parse_json(std::string text) {
  JsonReader reader(std::move(text));
  reader.read(reader.text());
  return std::move(reader.document());
}

Document parse_json_or_lines(std::string text) {
  JsonReader reader(std::move(text));
  return read_value_or_lines(reader);
}

Document parse_hand_kept_json(std::string text) {
  JsonReader reader(std::move(text));
  try {
    return read_value_or_lines(reader);
  } catch (const Error&) {
    std::string strict = to_strict_json(reader.text());
    if (strict == reader.text()) throw;
    return parse_json_or_lines(std::move(strict));
  }
}

// These two are declared in text.h, and live here with the libraries that do their work.

bool is_utf8(std::string_view bytes) { return simdjson::validate_utf8(bytes.data(), bytes.size()); }

std::string repair_utf8(std::string bytes) {
  if (is_utf8(bytes)) return bytes;
  using nlohmann::json;
  return json::parse(json(bytes).dump(-1, ' ', false, json::error_handler_t::replace));
}

}  // namespace satchel
