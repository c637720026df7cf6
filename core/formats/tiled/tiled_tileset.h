#pragma once

#include <list>

#include "formats/tiled/tiled_properties.h"

// Tilesets, and the other files that Tiled maps share.
namespace satchel::formats::tiled {

// A tile's id in a map has these flags in its top bits.
struct Flips {
  static constexpr std::uint32_t kIdBits = 0x0FFF'FFFF;

  explicit Flips(std::uint32_t id)
      : horizontal((id >> 31U & 1U) != 0),
        vertical((id >> 30U & 1U) != 0),
        diagonal((id >> 29U & 1U) != 0) {}

  bool horizontal;
  bool vertical;
  bool diagonal;
};

struct Tile {
  Value definition;
  Vec3 size;                   // Of its image, in pixels. It is zero if the tileset does not say.
  std::vector<Figure> shapes;  // Its collision shapes, from the image's top left.
  LevelFields other_shapes;    // One for each shape that has a class such as "sensor".
  Value old_properties;        // Before Tiled 1.2, JSON kept them apart from the definition.

  bool has_size() const { return size.x >= 1 && size.y >= 1; }
  // Returns the collision shapes as they lie when the image is flipped, stretched to the size
  // `drawn`, and placed with its bottom left at `foot`.
  std::vector<Figure> shapes_as_drawn(Flips flips, Vec3 drawn, Vec3 foot) const;
};

class Tileset {
 public:
  Tileset(const Document& document, Value definition);

  Value definition() const { return definition_; }
  const Tile& tile(std::uint32_t id) const;
  // Whether the tile has a class, a property or a shape.
  bool describes(std::uint32_t id) const;

  // How far from their places its tiles are drawn, in pixels.
  Vec3 offset() const { return offset_; }
  // Whether painted tiles are stretched to the map's cells.
  bool fits_cells() const { return definition_["tilerendersize"].text() == "grid"; }
  // The point of a tile object's image that lies at the object's position, as fractions of its
  // size.
  Vec3 anchor(bool is_isometric) const;

 private:
  Value definition_;
  Vec3 offset_;
  Tile plain_;
  std::map<std::uint32_t, Tile> tiles_;
};

// Reads each tileset, template and project file once, however many maps use it.
class SharedFiles {
 public:
  explicit SharedFiles(FileSource& files) : files_(files) {}

  const Document& document(const fs::path& path);
  // `reference` is either a tileset or an entry that names a tileset's file. It is a value in
  // `document`, whose own file is in `folder`.
  const Tileset& tileset(const Document& document, Value reference, const fs::path& folder);
  const CustomTypes& types_for(const fs::path& folder);

 private:
  FileSource& files_;
  std::map<fs::path, Document> documents_;
  std::list<Tileset> embedded_;
  std::map<fs::path, Tileset> external_;
  std::map<fs::path, CustomTypes> types_;
};

}  // namespace satchel::formats::tiled
