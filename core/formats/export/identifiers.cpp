#include "formats/export/identifiers.h"

#include <fmt/format.h>

#include <algorithm>
#include <vector>

namespace satchel::formats {
namespace {

bool is_small(char c) { return c >= 'a' && c <= 'z'; }
bool is_capital(char c) { return c >= 'A' && c <= 'Z'; }
bool is_digit(char c) { return c >= '0' && c <= '9'; }
char capital(char c) { return is_small(c) ? static_cast<char>(c - 'a' + 'A') : c; }

// The runs of ASCII letters and digits in a name, split also where a capital follows a small
// letter.
std::vector<std::string> words_in(std::string_view name) {
  std::vector<std::string> words;
  char previous = ' ';
  for (const char c : name) {
    const auto is_in_a_word = [](char one) {
      return is_small(one) || is_capital(one) || is_digit(one);
    };
    if (is_in_a_word(c)) {
      if (!is_in_a_word(previous) || (is_small(previous) && is_capital(c))) words.emplace_back();
      words.back() += c;
    }
    previous = c;
  }
  return words;
}

}  // namespace

std::string pascal_case(std::string_view name) {
  std::string text;
  for (const std::string& word : words_in(name)) text += capital(word.front()) + word.substr(1);
  return text;
}

std::string upper_snake_case(std::string_view name) {
  std::string text = fmt::format("{}", fmt::join(words_in(name), "_"));
  std::ranges::transform(text, text.begin(), capital);
  return text;
}

}  // namespace satchel::formats
