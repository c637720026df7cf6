#include "formats/tiled/tiled_format.h"

#include "formats/json/json_format.h"
#include "formats/names.h"
#include "formats/tiled/tiled.h"
#include "formats/tiled/tiled_xml.h"

namespace satchel::formats {
namespace {

bool is_tileset(Value root) {
  return root["type"].text() == "tileset" && root["tilewidth"].exists();
}

// A tileset cannot be imported. It is recognised so that the reader can say what to do instead.
bool is_tiled_document(Value root) {
  return is_tiled_map(root) || is_tiled_world(root) || is_tileset(root);
}

Document parse_tiled_file(const fs::path& path, std::string text) {
  if (is_among(path.extension().string(), ".tmx .tsx")) return tiled_json_from_xml(std::move(text));
  return parse_json_file(path, std::move(text));
}

LevelFile read_tiled_levels(const SourceFile& file, const LevelRules& rules, FileSource& files) {
  const Document& document = *file.document;
  if (is_tiled_map(document.root())) return read_tiled_map(document, file.path, rules, files);
  if (is_tiled_world(document.root())) return read_tiled_world(document, file.path, rules, files);
  throw Error(ErrorCode::invalid, "this is a Tiled tileset; import the maps that use it");
}

}  // namespace

constinit const FileFormat kTiledFormat{
    .name = "tiled",
    .title = "Tiled",
    .read = {.extensions = ".tmx .tmj .world .tsx .tsj",
             .recognises_document = is_tiled_document,
             .parse = parse_tiled_file,
             .levels = read_tiled_levels,
             .level_extensions = ".tmx .tmj .json"},
};

}  // namespace satchel::formats
