#pragma once

#include "formats/tiled/tiled_tileset.h"

namespace satchel::formats::tiled {

// How a map's pixels become units.
struct Projection {
  // Throws `invalid` unless the map is orthogonal or isometric.
  explicit Projection(const Document& map);

  // For positions within the map. An isometric map measures both axes in tile heights.
  Vec3 in_tiles(Vec3 pixels) const;
  Figure in_tiles(Figure figure) const;
  // For distances as the editor shows them, such as those between the maps of a world.
  Vec3 from_screen(Vec3 pixels) const;

  bool operator==(const Projection&) const = default;

  bool is_isometric = false;
  Vec3 tile;  // In pixels.
};

// Adds the map to the file as a level that is its own scene.
Level& read_map(const Document& map, const fs::path& path, const LevelRules& rules,
                SharedFiles& shared_files, LevelFile& file);

}  // namespace satchel::formats::tiled

namespace satchel::formats {

bool is_tiled_map(Value json);
bool is_tiled_world(Value json);

// These also read the files that the map or the world refers to, which are relative to `path`.
LevelFile read_tiled_map(const Document& map, const fs::path& path, const LevelRules& rules,
                         FileSource& files);
LevelFile read_tiled_world(const Document& world, const fs::path& path, const LevelRules& rules,
                           FileSource& files);

}  // namespace satchel::formats
