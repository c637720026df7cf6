#include "importer/reading/file_kind.h"

#include <fmt/format.h>

#include "base/json/hand_kept_json.h"
#include "base/text/text.h"
#include "formats/names.h"
#include "model/project/project_file.h"

namespace satchel::importer {
namespace {

struct KnownExtensions {
  FileKind kind;
  std::string_view extensions;
};

// Old workbooks and tilesets are here so that their readers can say what to do with them.
constexpr auto kKnownExtensions = std::to_array<KnownExtensions>({
    {FileKind::workbook, ".xlsx .xlsm .xls .xlsb .ods"},
    {FileKind::delimited, ".csv .tsv .tab .psv"},
    {FileKind::json, ".json .jsonc .jsonl .ndjson .cdb .tmj .tsj .world .ldtk .ldtkl"},
    {FileKind::tiled_xml, ".tmx .tsx"},
    {FileKind::script, ".lua"},
});

// The start of the text, without comments or white space.
std::string first_tokens(std::string_view bytes) {
  constexpr std::size_t kBytesToSniff = 4096;
  std::string start = to_strict_json(without_byte_order_mark(bytes.substr(0, kBytesToSniff)));
  std::erase_if(start, [](char c) { return c == ' ' || c == '\t' || c == '\r' || c == '\n'; });
  return start;
}

}  // namespace

FileKind kind_of_file(const fs::path& file, std::string_view bytes,
                      const formats::TableArea& rules) {
  if (bytes.starts_with("PK\3\4")) return FileKind::workbook;
  const std::string extension = file.extension().string();
  for (const auto& [kind, extensions] : kKnownExtensions) {
    if (formats::is_among(extension, extensions)) return kind;
  }
  if (rules.delimiter) return FileKind::delimited;
  if (rules.rows_at) return FileKind::json;

  const std::string start = first_tokens(bytes);
  if (extension.empty() || formats::is_among(extension, ".txt"))
    return start.starts_with('{') || start.starts_with('[') ? FileKind::json : FileKind::delimited;
  if (start.starts_with(fmt::format("{{\"{}\":", ProjectFile::kFormatKey))) return FileKind::json;
  throw Error(ErrorCode::invalid,
              fmt::format("{} is not a kind of file that Satchel reads; it reads .xlsx, .csv, .tsv "
                          "and .json tables, Tiled and LDtk levels, and .lua scripts. If this is a "
                          "table, give --delimiter for text, or --rows-at for JSON ('$' is the "
                          "whole file)",
                          quote(extension)));
}

}  // namespace satchel::importer
