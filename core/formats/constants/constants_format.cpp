#include "formats/constants/constants_format.h"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "base/text/text.h"
#include "formats/export/identifiers.h"
#include "formats/export/item_rows.h"

namespace satchel::formats {
namespace {

bool is_digit(char c) { return c >= '0' && c <= '9'; }
bool is_ascii(char c) { return static_cast<unsigned char>(c) < 0x80; }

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
    if (is_ascii(c)) {
      literal += c;
    } else {
      literal += fmt::format("\\{:03o}", static_cast<unsigned char>(c));
    }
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

constexpr Language kCpp{
    .start = "// {}\n#pragma once\n\n#include <string_view>\n\nnamespace item_ids {{\n\n",
    .line = "inline constexpr std::string_view k{} = {};\n",
    .end = "\n}  // namespace item_ids\n",
    .name = pascal_case,
    .literal = cpp_literal,
};

constexpr Language kCsharp{
    .start = "// {}\npublic static class ItemIds\n{{\n",
    .line = "    public const string {} = {};\n",
    .end = "}\n",
    .name = pascal_case,
    .literal = json_literal,
    .digit_prefix = "Id",
    .reserved =
        "ItemIds Equals Finalize GetHashCode GetType MemberwiseClone ReferenceEquals ToString",
};

constexpr Language kGdscript{
    .start = "# {}\nclass_name ItemIds\n\n",
    .line = "const {} := {}\n",
    .name = upper_snake_case,
    .literal = gdscript_literal,
    .digit_prefix = "ID_",
    .reserved = kTakenInGodot,
};

// Where ids would share a name, every one of them gets a suffix of its own. So adding or removing
// an item can break a build, but can never make a constant mean another item.
std::string write_constants(const Project& project, const Language& syntax) {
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

}  // namespace

constinit const FileFormat kCppFormat{
    .name = "cpp",
    .write = {.extensions = ".h .hpp .hh .hxx",
              .items = [](const ItemRows& items) { return write_constants(items.project(), kCpp); },
              .has_only_ids = true},
};

constinit const FileFormat kCsharpFormat{
    .name = "csharp",
    .write = {.extensions = ".cs",
              .items =
                  [](const ItemRows& items) { return write_constants(items.project(), kCsharp); },
              .has_only_ids = true},
};

constinit const FileFormat kGdscriptFormat{
    .name = "gdscript",
    .write = {.extensions = ".gd",
              .items =
                  [](const ItemRows& items) { return write_constants(items.project(), kGdscript); },
              .has_only_ids = true},
};

}  // namespace satchel::formats
