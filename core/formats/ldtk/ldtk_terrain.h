#pragma once

#include <set>

#include "formats/levels/level.h"

namespace satchel::formats::ldtk {

// Reads a list of two numbers under this key. Throws `invalid` at the line of `parent` if there is
// none.
Vec3 pair_in(const Document& document, Value parent, std::string_view key);

// What the cells of an LDtk project's layers mean: the values of IntGrids, and the tags of tiles.
class Terrain {
 public:
  // `definitions` is the project's "defs". The names that a mapping's `walls` may use are added to
  // `names`.
  Terrain(Value definitions, const LevelRules& rules, std::vector<std::string>& names);

  // Whether anything in a layer is solid because of the layer's definition or its name.
  bool has_walls(Value layer) const;
  // Groups the layer's cells by their value or tile. The caller must set each group's grid.
  std::vector<TileGroup> tile_groups_of(const Document& document, Value layer) const;

 private:
  struct LayerKind {
    bool is_solid = false;   // Whether every tile of the layer is solid.
    Map<std::string> names;  // The name of each IntGrid value.
    std::set<std::string, std::less<>> solid_values;
  };
  struct TileKind {
    std::vector<std::string> tags;
    std::string custom_data;
  };

  void read_layer(Value definition, std::vector<std::string>& names);
  void read_tileset(Value definition);
  const LayerKind& kind_of(Value layer) const;
  void add_values(const Document& document, Value layer, std::vector<TileGroup>& tile_groups) const;
  void add_tiles(const Document& document, Value layer, std::vector<TileGroup>& tile_groups) const;
  TileGroup tile_group_of(const TileKind& tile, bool in_solid_layer) const;

  const LevelRules& rules_;
  Map<LayerKind> layers_;
  // By the uid of the tileset and the id of the tile.
  std::map<std::pair<std::string_view, std::string_view>, TileKind> tiles_;
};

}  // namespace satchel::formats::ldtk
