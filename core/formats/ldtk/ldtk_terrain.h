#pragma once

#include <set>

#include "formats/levels/level.h"

namespace satchel::formats::ldtk {

// Throws `invalid` at the line of `parent`, unless it has a list of two numbers under this key.
Vec3 pair_in(const Document& document, Value parent, std::string_view key);

// What the cells of an LDtk project's layers mean: the values of IntGrids, and the tags of tiles.
class Terrain {
 public:
  // `definitions` is the project's "defs". Every name that `walls` can have is added to `names`.
  Terrain(Value definitions, const LevelRules& rules, std::vector<std::string>& names);

  // Whether anything in a layer is solid because of the layer's definition or its name.
  bool has_walls(Value layer) const;
  // The layer's cells, with one painting for each kind. Their place in the level is left unset.
  std::vector<Painting> paintings_of(const Document& document, Value layer) const;

 private:
  struct LayerKind {
    bool is_solid = false;   // Its tiles are.
    Map<std::string> names;  // By value.
    std::set<std::string, std::less<>> solid_values;
  };
  struct TileKind {
    std::vector<std::string> tags;
    std::string custom_data;
  };

  void read_layer(Value definition, std::vector<std::string>& names);
  void read_tileset(Value definition);
  const LayerKind& kind_of(Value layer) const;
  void add_values(const Document& document, Value layer, std::vector<Painting>& paintings) const;
  void add_tiles(const Document& document, Value layer, std::vector<Painting>& paintings) const;
  Painting painting_of(const TileKind& tile, bool in_solid_layer) const;

  const LevelRules& rules_;
  Map<LayerKind> layers_;
  // By the uid of the tileset and the id of the tile.
  std::map<std::pair<std::string_view, std::string_view>, TileKind> tiles_;
};

}  // namespace satchel::formats::ldtk
