#include "formats/ldtk/ldtk_terrain.h"

#include <fmt/format.h>

#include "base/text/text.h"
#include "formats/levels/conventions.h"

namespace satchel::formats::ldtk {
namespace {

bool is_in_solid_group(Value value, Value layer) {
  for (const Value group : layer["intGridValuesGroups"]) {
    if (group["uid"].text() == value["groupUid"].text())
      return sounds_solid(group["identifier"].text());
  }
  return false;
}

}  // namespace

Vec3 pair_in(const Document& document, Value parent, std::string_view key) {
  Vec3 pair;
  Problems problems;
  Codec<Vec3>::read(parent[key], pair, {problems, Path()});
  if (!problems.empty())
    document.fail(parent.offset(), fmt::format("{} must be two numbers", quote(key)));
  return pair;
}

Terrain::Terrain(Value definitions, const LevelRules& rules, std::vector<std::string>& names)
    : rules_(rules) {
  for (const Value layer : definitions["layers"]) read_layer(layer, names);
  for (const Value tileset : definitions["tilesets"]) read_tileset(tileset);
}

// If any of a layer's values are named as walls, only those are solid. Otherwise, all its values
// are solid if the layer itself is named as a wall.
void Terrain::read_layer(Value definition, std::vector<std::string>& names) {
  const std::string name(definition["identifier"].text());
  const auto is_listed = [&](const std::string& what) {
    names.push_back(what);
    return rules_.lists_as_wall(what);
  };
  LayerKind& layer = layers_[name];
  layer.is_solid = is_listed(name) || (!rules_.walls && sounds_solid(name));
  for (const Value value : definition["intGridValues"]) {
    const std::string number(value["value"].text());
    const std::string_view identifier = value["identifier"].text();
    layer.names[number] = identifier.empty() ? number : identifier;
    const bool by_number = is_listed(fmt::format("{}:{}", name, number));
    const bool by_name = is_listed(fmt::format("{}:{}", name, identifier));
    if (rules_.walls ? layer.is_solid || by_number || by_name
                     : sounds_solid(identifier) || is_in_solid_group(value, definition))
      layer.solid_values.insert(number);
  }
  if (!layer.is_solid || !layer.solid_values.empty()) return;
  for (const auto& value : layer.names) layer.solid_values.insert(value.first);
}

void Terrain::read_tileset(Value definition) {
  const std::string_view uid = definition["uid"].text();
  for (const Value tag : definition["enumTags"]) {
    for (const Value id : tag["tileIds"])
      tiles_[{uid, id.text()}].tags.emplace_back(tag["enumValueId"].text());
  }
  for (const Value custom : definition["customData"])
    tiles_[{uid, custom["tileId"].text()}].custom_data = custom["data"].text();
}

const Terrain::LayerKind& Terrain::kind_of(Value layer) const {
  static const LayerKind undefined;
  const auto found = layers_.find(layer["__identifier"].text());
  return found == layers_.end() ? undefined : found->second;
}

bool Terrain::has_walls(Value layer) const {
  const LayerKind& kind = kind_of(layer);
  return !kind.solid_values.empty() || (kind.is_solid && layer["gridTiles"].size() > 0);
}

std::vector<TileGroup> Terrain::tile_groups_of(const Document& document, Value layer) const {
  std::vector<TileGroup> tile_groups;
  add_values(document, layer, tile_groups);
  add_tiles(document, layer, tile_groups);
  return tile_groups;
}

void Terrain::add_values(const Document& document, Value layer,
                         std::vector<TileGroup>& tile_groups) const {
  const LayerKind& kind = kind_of(layer);
  const Value cells = layer["intGridCsv"];
  if (kind.solid_values.empty() && cells.size() == 0) return;
  const double width = number_in(document, layer, "__cWid");
  if (width < 1 ||
      width * number_in(document, layer, "__cHei") != static_cast<double>(cells.size()))
    document.fail(layer.offset(), "the cells of this layer do not match its size");
  const auto columns = static_cast<std::int64_t>(width);
  std::map<std::string_view, Cells> by_value;
  std::int64_t index = 0;
  for (const Value cell : cells) {
    if (cell.text() != "0") by_value[cell.text()].add(index % columns, index / columns);
    ++index;
  }
  for (auto& [value, painted] : by_value) {
    const auto name = kind.names.find(value);
    TileGroup& tile_group = tile_groups.emplace_back();
    tile_group.noun = "value";
    tile_group.type = name == kind.names.end() ? std::string(value) : name->second;
    tile_group.is_solid = kind.solid_values.contains(value);
    tile_group.cells = std::move(painted);
  }
}

// Auto-layer tiles only illustrate an IntGrid, so just the tiles that were placed by hand are read.
void Terrain::add_tiles(const Document& document, Value layer,
                        std::vector<TileGroup>& tile_groups) const {
  static const TileKind plain;
  std::map<const TileKind*, std::size_t> index_of;
  for (const Value tile : layer["gridTiles"]) {
    const auto found = tiles_.find({layer["__tilesetDefUid"].text(), tile["t"].text()});
    const TileKind& kind = found == tiles_.end() ? plain : found->second;
    const auto [index, is_new] = index_of.try_emplace(&kind, tile_groups.size());
    if (is_new) tile_groups.push_back(tile_group_of(kind, kind_of(layer).is_solid));
    const Vec3 cell = pair_in(document, tile, "px") / number_in(document, layer, "__gridSize");
    tile_groups[index->second].cells.add(static_cast<std::int64_t>(cell.x),
                                         static_cast<std::int64_t>(cell.y));
  }
}

// The first tag serves as the tile's type. The others, and its custom data, serve as fields.
TileGroup Terrain::tile_group_of(const TileKind& tile, bool in_solid_layer) const {
  constexpr std::size_t kLongestData = 60;
  TileGroup tile_group;
  tile_group.is_solid =
      in_solid_layer || (!rules_.walls && std::ranges::any_of(tile.tags, sounds_solid));
  for (const std::string& tag : tile.tags) {
    if (tile_group.type.empty()) {
      tile_group.type = tag;
    } else {
      tile_group.fields.push_back({"tag " + tag, {"true"}});
    }
  }
  if (!tile.custom_data.empty())
    tile_group.fields.push_back({"data " + shortened(tile.custom_data, kLongestData), {"true"}});
  return tile_group;
}

}  // namespace satchel::formats::ldtk
