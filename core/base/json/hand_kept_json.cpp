#include "base/json/hand_kept_json.h"

#include <algorithm>

namespace satchel {
namespace {

constexpr std::size_t kNone = std::string_view::npos;

bool is_one_of(char c, std::string_view characters) { return characters.find(c) != kNone; }

// The size of the comment that the text starts with, or 0. One that is never closed is no comment.
std::size_t comment_size(std::string_view text) {
  if (text.starts_with("//")) return std::min(text.find_first_of("\r\n"), text.size());
  if (!text.starts_with("/*")) return 0;
  const std::size_t end = text.find("*/", 2);
  return end == kNone ? 0 : end + 2;
}

// The size of the string that the text starts with, with its quotes.
std::size_t string_size(std::string_view text) {
  std::size_t at = 1;
  while (at < text.size() && text[at] != '"') at += text[at] == '\\' ? 2 : 1;
  return at + 1;
}

}  // namespace

std::string to_strict_json(std::string_view text) {
  std::string strict(text);
  char previous = ',';             // The last character that is neither space nor comment.
  std::size_t open_comma = kNone;  // A comma that follows a value, with nothing after it yet.
  for (std::size_t at = 0; at < text.size();) {
    const char c = text[at];
    if (const std::size_t size = comment_size(text.substr(at)); size > 0) {
      for (const std::size_t end = at + size; at < end; ++at) {
        if (text[at] != '\n') strict[at] = ' ';
      }
    } else if (c == '/') {
      break;  // The parser stops here too.
    } else if (is_one_of(c, " \t\r\n")) {
      ++at;
    } else {
      if (open_comma != kNone && is_one_of(c, "]}")) strict[open_comma] = ' ';
      open_comma = c == ',' && !is_one_of(previous, "[{,:") ? at : kNone;
      previous = c;
      at += c == '"' ? string_size(text.substr(at)) : 1;
    }
  }
  return strict;
}

}  // namespace satchel
