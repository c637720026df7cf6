#include "formats/mapping.h"

#include <fmt/format.h>

#include "base/json/json.h"
#include "base/json/locator.h"
#include "base/text/text.h"
#include "formats/encoding.h"
#include "formats/yaml.h"

namespace satchel::formats {
namespace {

// Writes one member on each line, down to the rules for single columns. Those are written as JSON,
// which is also valid YAML.
void write_yaml(Value value, std::size_t depth, std::string& out) {
  constexpr std::size_t kDeepest = 4;
  const bool is_flat = value.is_list() && depth > 1;
  if (value.size() == 0 || is_flat || depth == kDeepest) {
    out += fmt::format(" {}\n", to_json(value));
    return;
  }
  bool follows_dash = depth == 2;
  if (depth > 0 && !follows_dash) out += '\n';
  for (const Value member : value) {
    out.append(follows_dash ? 1 : 2 * depth, ' ');
    follows_dash = false;
    if (value.is_list()) {
      out += '-';
    } else if (depth + 1 == kDeepest) {
      out += encode(member.key()) + ':';  // The user chose this key, so it may need quotes.
    } else {
      out.append(member.key()).append(":");
    }
    write_yaml(member, depth + 1, out);
  }
}

void write_indented_json(Value value, std::size_t depth, std::string& out) {
  constexpr std::size_t kDeepest = 4;
  if (value.size() == 0 || depth == kDeepest) {
    out += to_json(value);
    return;
  }
  char separator = value.is_list() ? '[' : '{';
  for (const Value member : value) {
    out += fmt::format("{}\n{:{}}{}", std::exchange(separator, ','), "", 2 * depth + 2,
                       value.is_map() ? encode(member.key()) + ": " : "");
    write_indented_json(member, depth + 1, out);
  }
  out += fmt::format("\n{}{}", std::string(2 * depth, ' '), value.is_list() ? ']' : '}');
}

}  // namespace

MapFile MapFile::read(const fs::path& path, FileSource& files) {
  std::string bytes = files.read(path);
  const Document document = naming_file(
      path.string(), [&] { return parse_yaml(decode_text(std::move(bytes), "UTF-8")); });
  try {
    return decode<MapFile>(document.root());
  } catch (const Error& error) {
    throw Locator(document, path.string()).place(error, document.root());
  }
}

std::string MapFile::text_for(const fs::path& path) const {
  const Document document = parse_json(encode(*this, true));
  std::string text;
  if (lowercase(path.extension().string()) != ".json") {
    write_yaml(document.root(), 0, text);
    return text;
  }
  write_indented_json(document.root(), 0, text);
  return text + '\n';
}

void MapFile::describe(Fields<MapFile>& fields) {
  fields.add("project", &MapFile::project,
             "An exported project with the content that is made by hand; the tables and levels go "
             "over it");
  fields.add("tables", &MapFile::tables, "One without a file is for any table that no other names");
  fields.add("levels", &MapFile::levels, "One without a file is for any level that no other names");
  fields.add("scripts", &MapFile::scripts, "World scripts; `*` and `**` match several");
}

}  // namespace satchel::formats
