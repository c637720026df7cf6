#include "formats/names.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/text/number.h"
#include "base/text/text.h"
#include "base/text/unicode.h"

namespace satchel::formats {

std::string folded(std::string_view name) { return lowercase(to_nfc(name)); }

std::string squash(std::string_view name) {
  std::string text = replace_all(folded(name), "\u00A0", "");
  if (text == "---") return text;  // This is the header of the id column in Unreal's tables.
  std::erase_if(text, [](char c) {
    return c == ' ' || c == '_' || c == '-' || c == '*' || c == ':' || c == '?' || c == '\t' ||
           c == '\n';
  });
  return text;
}

bool is_among(std::string_view name, std::string_view words) {
  const std::string word = squash(name);
  for (std::size_t start = 0, end = 0; end < words.size(); start = end + 1) {
    end = std::min(words.find(' ', start), words.size());
    if (words.substr(start, end - start) == word) return true;
  }
  return false;
}

std::string id_from_name(std::string_view name) {
  std::string id;
  for (const char c : lowercase(trim(name))) {
    const bool separates = std::string_view(" \t\n_,.:;/()[]\"").find(c) != std::string_view::npos;
    if (c != '\'' && (!separates || (!id.empty() && id.back() != '_'))) id += separates ? '_' : c;
  }
  return id.ends_with('_') ? id.substr(0, id.size() - 1) : id;
}

std::string property_name(std::string_view header) {
  const auto hump = [](char left, char right) {
    return left >= 'a' && left <= 'z' && right >= 'A' && right <= 'Z';
  };
  if (std::ranges::adjacent_find(header, hump) != header.end()) return std::string(header);
  return fmt::format("{}", fmt::join(split(lowercase(header), " \n"), "_"));
}

std::vector<std::string_view> list_elements(std::string_view text) {
  std::vector<std::string_view> elements = split(text, ",;|\n");
  std::ranges::transform(elements, elements.begin(), trim);
  std::erase(elements, "");
  return elements;
}

CountedName counted_name(std::string_view text) {
  for (const std::string_view mark : {":", "=", "*", "×", " x", " X"}) {
    const std::size_t at = text.rfind(mark);
    if (at == std::string_view::npos) continue;
    if (const auto count = parse_integer(trim(text.substr(at + mark.size()))))
      return {trim(text.substr(0, at)), *count};
  }
  for (const std::string_view mark : {"x ", "X ", "*", "×", " "}) {
    const std::size_t at = text.find(mark);
    if (at == std::string_view::npos) continue;
    if (const auto count = parse_integer(trim(text.substr(0, at))))
      return {trim(text.substr(at + mark.size())), *count};
  }
  return {text};
}

}  // namespace satchel::formats
