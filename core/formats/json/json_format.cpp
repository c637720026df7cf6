#include "formats/json/json_format.h"

#include <fmt/format.h>

#include "base/json/hand_kept_json.h"
#include "base/text/text.h"
#include "formats/export/item_rows.h"
#include "formats/json/json_table.h"
#include "model/project/project_file.h"

namespace satchel::formats {
namespace {

// The start of the text, without comments or white space.
std::string first_tokens(std::string_view bytes) {
  constexpr std::size_t kBytesToSniff = 4096;
  std::string start = to_strict_json(without_byte_order_mark(bytes.substr(0, kBytesToSniff)));
  std::erase_if(start, [](char c) { return c == ' ' || c == '\t' || c == '\r' || c == '\n'; });
  return start;
}

bool is_json_text(const UnknownFile& file) {
  if (file.rules.delimiter) return false;
  if (file.rules.rows_at) return true;
  const std::string start = first_tokens(file.bytes);
  if (file.has_neutral_name) return start.starts_with('{') || start.starts_with('[');
  // An exported project is recognised under any name, such as project.json.orig.
  return start.starts_with(fmt::format("{{\"{}\":", ProjectFile::kFormatKey));
}

FileTables read_json_tables(SourceFile file, const TableRules& rules) {
  FileTables found = FileTables::of(read_json_table(file.document, rules));
  found.note_unused = [document = std::move(file.document)](const UsedParts& used) {
    return unused_members(document->root(), used.json_offsets);
  };
  return found;
}

// Each comma has a line of its own, so that adding an item changes no other item's line.
std::string write_json(const ItemRows& items) {
  std::string out = "[";
  std::string_view separator = "\n";
  items.for_each_text([&](std::string_view item) {
    out.append(separator).append(item);
    separator = "\n,\n";
  });
  out += "\n]\n";
  return out;
}

}  // namespace

Document parse_json_file(const fs::path& /*path*/, std::string text) {
  return parse_hand_kept_json(std::move(text));
}

constinit const FileFormat kJsonFormat{
    .name = "json",
    .read = {.extensions = ".json .jsonc .jsonl .ndjson .cdb",
             .recognises_file = is_json_text,
             .parse = parse_json_file,
             .tables = read_json_tables},
    .write = {.extensions = ".json", .items = write_json},
};

}  // namespace satchel::formats
