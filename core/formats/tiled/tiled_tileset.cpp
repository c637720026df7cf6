#include "formats/tiled/tiled_tileset.h"

#include "base/json/locator.h"
#include "base/text/number.h"
#include "formats/levels/conventions.h"
#include "formats/tiled/tiled_shapes.h"
#include "formats/tiled/tiled_xml.h"

namespace satchel::formats::tiled {
namespace {

// A tile of an image collection has its own image, and may use only a part of that.
Vec3 size_of(const Document& document, Value tile, Vec3 usual) {
  const double width = number_in(document, tile, "imagewidth", usual.x);
  const double height = number_in(document, tile, "imageheight", usual.y);
  return {number_in(document, tile, "width", width), number_in(document, tile, "height", height)};
}

Tile read_tile(const Document& document, Value definition, Vec3 usual_size) {
  Tile tile{definition, size_of(document, definition, usual_size)};
  for (const Value object : definition["objectgroup"]["objects"]) {
    const ObjectShape shape(document, {object});
    const std::string_view type = type_in({object});
    const bool is_point = shape.is_box() && shape.size == Vec3();
    if (is_point || !(type.empty() || sounds_solid(type))) {
      const std::string_view label = type.empty() ? "point" : type;
      tile.other_shapes.push_back({std::string(label) + " shape", {"true"}});
    } else {
      tile.shapes.push_back(shape.placed(shape.figure()));
    }
  }
  return tile;
}

}  // namespace

// Tiled swaps the axes first, and mirrors after that.
std::vector<Figure> Tile::shapes_as_drawn(Flips flips, Vec3 drawn, Vec3 foot) const {
  const Vec3 scale = has_size() ? Vec3{drawn.x / size.x, drawn.y / size.y} : Vec3{1, 1};
  if (flips.diagonal) std::swap(drawn.x, drawn.y);
  std::vector<Figure> figures = shapes;
  for (Figure& figure : figures) {
    for (Vec3& point : figure.points) {
      point = {point.x * scale.x, point.y * scale.y};
      if (flips.diagonal) std::swap(point.x, point.y);
      if (flips.horizontal) point.x = drawn.x - point.x;
      if (flips.vertical) point.y = drawn.y - point.y;
      point = point + foot - Vec3{0, drawn.y};
    }
  }
  return figures;
}

Tileset::Tileset(const Document& document, Value definition)
    : definition_(definition),
      offset_{number_in(document, definition["tileoffset"], "x", 0),
              number_in(document, definition["tileoffset"], "y", 0)},
      plain_{.size = {number_in(document, definition, "tilewidth", 0),
                      number_in(document, definition, "tileheight", 0)}} {
  // Before Tiled 1.2, JSON kept tiles in a map by their ids, and their properties in another.
  for (const Value tile : definition["tiles"]) {
    if (const auto id = parse_integer(tile["id"].exists() ? tile["id"].text() : tile.key()))
      tiles_[static_cast<std::uint32_t>(*id)] = read_tile(document, tile, plain_.size);
  }
  for (const Value properties : definition["tileproperties"]) {
    if (const auto id = parse_integer(properties.key()))
      tiles_.try_emplace(static_cast<std::uint32_t>(*id), plain_).first->second.old_properties =
          properties;
  }
}

const Tile& Tileset::tile(std::uint32_t id) const {
  const auto found = tiles_.find(id);
  return found == tiles_.end() ? plain_ : found->second;
}

bool Tileset::describes(std::uint32_t id) const {
  const Tile& own = tile(id);
  return !type_in({own.definition}).empty() || own.definition["properties"].exists() ||
         own.definition["objectgroup"].exists() || own.old_properties.exists();
}

Vec3 Tileset::anchor(bool is_isometric) const {
  const std::string_view alignment = definition_["objectalignment"].text();
  if (alignment.empty() || alignment == "unspecified") return {is_isometric ? 0.5 : 0, 1};
  Vec3 point{0.5, 0.5};
  if (alignment.ends_with("left")) point.x = 0;
  if (alignment.ends_with("right")) point.x = 1;
  if (alignment.starts_with("top")) point.y = 0;
  if (alignment.starts_with("bottom")) point.y = 1;
  return point;
}

const Document& SharedFiles::document(const fs::path& path) {
  const fs::path normal = path.lexically_normal();
  const auto known = documents_.find(normal);
  if (known != documents_.end()) return known->second;
  return documents_.emplace(normal, read_level_part(normal, files_, parse_tiled_part))
      .first->second;
}

const Tileset& SharedFiles::tileset(const Document& document, Value reference,
                                    const fs::path& folder) {
  const std::string_view source = reference["source"].text();
  if (source.empty()) return embedded_.emplace_back(document, reference);
  const fs::path path = (folder / source).lexically_normal();
  const Document& own = this->document(path);
  naming_file(path.string(), [&] { external_.try_emplace(path, own, own.root()); });
  return external_.at(path);
}

const CustomTypes& SharedFiles::types_for(const fs::path& folder) {
  return types_.try_emplace(folder, folder, files_).first->second;
}

}  // namespace satchel::formats::tiled
