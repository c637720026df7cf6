#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "base/text/text.h"
#include "formats/export/writers.h"

// A constant for each id, so that a game which names a removed item does not compile.
namespace satchel::formats {
namespace {

bool is_small(char c) { return c >= 'a' && c <= 'z'; }
bool is_capital(char c) { return c >= 'A' && c <= 'Z'; }
bool is_digit(char c) { return c >= '0' && c <= '9'; }
bool is_ascii(char c) { return static_cast<unsigned char>(c) < 0x80; }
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

std::string upper_snake_case(std::string_view name) {
  std::string text = fmt::format("{}", fmt::join(words_in(name), "_"));
  std::ranges::transform(text, text.begin(), capital);
  return text;
}

// Literals are ASCII, because compilers take some other characters for line breaks, or refuse them.
std::string json_literal(std::string_view text) { return nlohmann::json(text).dump(-1, ' ', true); }

// Godot 3 does not join the two escapes that JSON gives a character beyond U+FFFF, so such a
// character, which has four bytes, is written as itself.
std::string gdscript_literal(std::string_view text) {
  constexpr std::size_t kLongCharacter = 4;
  const auto starts_long_character = [](char c) { return static_cast<unsigned char>(c) >= 0xF0; };
  std::string literal = "\"";
  while (!text.empty()) {
    const std::size_t before = std::ranges::find_if(text, starts_long_character) - text.begin();
    const std::string escaped = json_literal(text.substr(0, before));
    literal.append(escaped, 1, escaped.size() - 2).append(text.substr(before, kLongCharacter));
    text.remove_prefix(std::min(before + kLongCharacter, text.size()));
  }
  return literal + '"';
}

std::string cpp_literal(std::string_view text) {
  std::string literal = "\"";
  for (const char c : text) {
    if (c == '"' || c == '\\' || c == '?') literal += '\\';
    is_ascii(c) ? literal += c : literal += fmt::format("\\{:03o}", static_cast<unsigned char>(c));
  }
  return literal + '"';
}

// The names in capitals that Godot 3 or 4 refuses for a constant. Global constants such as KEY_A
// and OK are not among them, because a script may shadow those.
constexpr std::string_view kTakenInGodot =
    // Keywords, built-in types and native classes.
    "INF NAN PI TAU AABB RID IP JSON JSONRPC OS UPNP "
    // The constants that every script inherits from Object.
    "CONNECT_APPEND_SOURCE_OBJECT CONNECT_DEFERRED CONNECT_ONESHOT CONNECT_ONE_SHOT "
    "CONNECT_PERSIST CONNECT_REFERENCE_COUNTED NOTIFICATION_EXTENSION_RELOADED "
    "NOTIFICATION_POSTINITIALIZE NOTIFICATION_PREDELETE";

struct Language {
  std::string_view start;  // Takes the notice.
  std::string_view line;   // Takes the name and the literal.
  std::string_view end;
  std::string (*name)(std::string_view id);
  std::string (*literal)(std::string_view id);
  std::string_view digit_prefix;
  std::string_view reserved;
};

const Language& language_of(ExportFormat format) {
  static const Language cpp{
      "// {}\n#pragma once\n\n#include <string_view>\n\nnamespace item_ids {{\n\n",
      "inline constexpr std::string_view k{} = {};\n", "\n}  // namespace item_ids\n", pascal_case,
      cpp_literal};
  static const Language csharp{
      "// {}\npublic static class ItemIds\n{{\n",
      "    public const string {} = {};\n",
      "}\n",
      pascal_case,
      json_literal,
      "Id",
      "ItemIds Equals Finalize GetHashCode GetType MemberwiseClone ReferenceEquals ToString"};
  static const Language gdscript{"# {}\nclass_name ItemIds\n\n",
                                 "const {} := {}\n",
                                 "",
                                 upper_snake_case,
                                 gdscript_literal,
                                 "ID_",
                                 kTakenInGodot};
  return format == ExportFormat::cpp ? cpp : format == ExportFormat::csharp ? csharp : gdscript;
}

}  // namespace

std::string pascal_case(std::string_view name) {
  std::string text;
  for (const std::string& word : words_in(name)) text += capital(word.front()) + word.substr(1);
  return text;
}

// Where ids would share a name, every one of them gets a suffix of its own. So adding or removing
// an item can break a build, but can never make a constant mean another item.
std::string write_constants(const Project& project, ExportFormat language) {
  const Language& syntax = language_of(language);
  std::vector<std::pair<std::string, std::string>> constants;
  Map<int> uses;
  for (const std::string_view name : split(syntax.reserved, " ")) uses.emplace(name, 1);
  project.scan(kItems, [&](const Record& item) {
    const std::string id = id_in(item.key());
    std::string name = syntax.name(id);
    if (name.empty() || is_digit(name.front())) name.insert(0, syntax.digit_prefix);
    uses[name] += std::ranges::all_of(id, is_ascii) ? 1 : 2;
    constants.emplace_back(std::move(name), id);
    return true;
  });

  constexpr std::size_t kSuffixSize = 8;
  std::string out = fmt::format(fmt::runtime(syntax.start), kGeneratedNotice);
  for (const auto& [name, id] : constants) {
    const std::string suffix =
        uses[name] > 1 ? '_' + Digest::of(id).hex().substr(0, kSuffixSize) : "";
    out += fmt::format(fmt::runtime(syntax.line), name + suffix, syntax.literal(id));
  }
  return out += syntax.end;
}

}  // namespace satchel::formats
