#include "formats/tiled/tiled.h"

#include <fmt/format.h>

#include <set>
#include <unordered_map>

#include "base/json/locator.h"
#include "base/text/text.h"
#include "formats/levels/conventions.h"
#include "formats/tiled/tile_data.h"
#include "formats/tiled/tiled_shapes.h"

namespace satchel::formats {
namespace tiled {
namespace {

struct TileRef {
  const Tileset* tileset = nullptr;  // Null if there is no tile.
  std::uint32_t id = 0;              // Within the tileset.
  Flips flips{0};

  const Tile& tile() const { return tileset->tile(id); }
  Value definition() const { return tileset == nullptr ? Value() : tile().definition; }
};

// A layer, with what it takes from the groups that it is in.
struct Layer {
  Value definition;
  Vec3 offset;
  bool is_solid = false;
  bool is_passable = false;  // If its fields say so, even its tiles' collision shapes do not block.

  std::string name() const { return std::string(definition["name"].text()); }
};

class MapReader {
 public:
  MapReader(const Document& map, const fs::path& path, const LevelRules& rules,
            SharedFiles& shared_files, LevelFile& file)
      : map_(map),
        folder_(path.parent_path()),
        rules_(rules),
        shared_files_(shared_files),
        types_(shared_files.types_for(folder_)),
        locator_(map, ""),
        projection_(map),
        file_(file),
        level_(file.levels.emplace_back()) {
    level_.name = repair_utf8(path.stem().string());
    level_.scene = level_.name;
    for (const Value tileset : map.root()["tilesets"])
      tilesets_[tile_id(tileset, "firstgid")] = &shared_files.tileset(map, tileset, folder_);
  }

  Level& run() {
    const Value root = map_.root();
    level_.parts.push_back({"map", "", types_.fields_of({root}), locator_.line_of(root)});
    read_layers({root});
    const std::string_view infinite = root["infinite"].text();
    if (infinite == "1" || infinite == "true") {
      bound_infinite_map();
    } else if (number(root, "width") > 0 && number(root, "height") > 0) {
      level_.area = Rect{0, 0, number(root, "width"), number(root, "height")};
    }
    return level_;
  }

 private:
  double number(Value parent, std::string_view key) const {
    return number_in(map_, parent, key, 0);
  }
  std::uint32_t tile_id(Value owner, std::string_view key) const {
    return static_cast<std::uint32_t>(static_cast<std::int64_t>(number(owner, key)));
  }

  TileRef find_tile(std::uint32_t flagged_id) {
    const std::uint32_t id = flagged_id & Flips::kIdBits;
    const auto after = tilesets_.upper_bound(id);
    if (id == 0 || after == tilesets_.begin()) return {};
    const auto [first_id, tileset] = *std::prev(after);
    return use({tileset, id - first_id, Flips(flagged_id)});
  }

  // A tileset's own properties matter only to the maps that use its tiles.
  TileRef use(const TileRef& tile) {
    if (used_tilesets_.insert(tile.tileset).second) {
      const Value tileset = tile.tileset->definition();
      level_.parts.push_back(
          {"tileset", std::string(tileset["name"].text()), types_.fields_of({tileset}), 1});
    }
    return tile;
  }

  LevelFields fields_of(const Ancestry& ancestry, const TileRef& tile) const {
    if (tile.tileset == nullptr) return types_.fields_of(ancestry);
    LevelFields fields = types_.fields_of(ancestry, tile.tile().old_properties);
    if (rules_.tile_shapes != TileShapes::ignore)
      std::ranges::copy(tile.tile().other_shapes, std::back_inserter(fields));
    return fields;
  }

  // Hidden layers count, because that is how collision layers are usually left.
  void read_layers(const Layer& group) {
    for (const Value definition : group.definition["layers"]) {
      const Layer layer = open_layer(definition, group);
      const std::size_t part = level_.parts.size() - 1;
      read_layers(layer);
      for (const Value object : definition["objects"]) read_object(object, layer);
      tile_groups_.clear();
      for (const Value chunk : definition["chunks"]) read_tiles(chunk, layer);
      if (definition["data"].exists()) read_tiles(definition, layer);
      level_.parts[part].has_pictures =
          !tile_groups_.empty() || definition["type"].text() == "imagelayer";
      tile_groups_.clear();
    }
  }

  Layer open_layer(Value definition, const Layer& group) {
    Layer layer{definition};
    // On an isometric map an offset is on the screen, where it stands for height.
    const Vec3 pixels{number(definition, "offsetx"), number(definition, "offsety")};
    if (!projection_.is_isometric) layer.offset = group.offset + projection_.in_tiles(pixels);

    const std::string name = layer.name();
    LevelFields fields = types_.fields_of({definition});
    const std::optional<bool> says_solid = FieldReader(fields).take_solidity();
    const bool is_named_solid = sounds_solid(name) || sounds_solid(definition["class"].text());
    layer.is_solid = rules_.walls ? group.is_solid || rules_.lists_as_wall(name)
                                  : says_solid.value_or(group.is_solid || is_named_solid);
    layer.is_passable =
        !layer.is_solid && (says_solid == false || group.is_passable || sounds_passable(name));

    const std::string_view kind = definition["type"].text();
    file_.layers.push_back(name);
    level_.parts.push_back({"layer", name, std::move(fields), locator_.line_of(definition),
                            layer.is_solid && kind != "group" && kind != "imagelayer"});
    return layer;
  }

  void read_tiles(Value chunk, const Layer& layer) {
    const auto whole = [&](std::string_view key) {
      return static_cast<std::int64_t>(number(chunk, key));
    };
    const CellBox area{whole("x"), whole("y"), whole("width"), whole("height")};
    cells_ += std::max(0.0, static_cast<double>(area.width)) *
              std::max(0.0, static_cast<double>(area.height));
    if (cells_ > kMaxLevelCells)
      throw Error(ErrorCode::too_large,
                  fmt::format("its layers have more than {}", counted(kMaxLevelCells, "cell")));
    if (area.width <= 0 || area.height <= 0) return;
    std::vector<std::uint32_t> tiles;
    try {
      tiles = decode_tiles(chunk["data"], layer.definition, area.width * area.height);
    } catch (const Error& error) {
      map_.fail(chunk.offset(), fmt::format("layer {}: {}", quote(layer.name()), error.message));
    }
    const std::size_t grid = level_.index_of({layer.offset});
    for (std::int64_t index = 0; index < std::ssize(tiles); ++index) {
      if ((tiles[index] & Flips::kIdBits) == 0) continue;
      tile_group_for(tiles[index], layer, grid)
          .cells.add(area.x + index % area.width, area.y + index / area.width);
    }
  }

  // Tiles with no class, property or shape form one group for each layer, which is kept under the
  // id 0.
  TileGroup& tile_group_for(std::uint32_t id, const Layer& layer, std::size_t grid) {
    if (const auto known = tile_groups_.find(id); known != tile_groups_.end())
      return level_.tile_groups[known->second];
    const TileRef tile = find_tile(id);
    const bool is_plain = tile.tileset == nullptr || !tile.tileset->describes(tile.id);
    const auto [filed, is_new] =
        tile_groups_.try_emplace(is_plain ? 0 : id, level_.tile_groups.size());
    const std::size_t index = filed->second;
    if (is_new)
      level_.tile_groups.push_back(start_tile_group(is_plain ? TileRef() : tile, layer, grid));
    tile_groups_[id] = index;
    return level_.tile_groups[index];
  }

  TileGroup start_tile_group(const TileRef& tile, const Layer& layer, std::size_t grid) {
    TileGroup tile_group{{.type = std::string(type_in({tile.definition()})),
                          .layer = layer.name(),
                          .fields = fields_of({tile.definition()}, tile),
                          .line = locator_.line_of(layer.definition)}};
    tile_group.layer_id = layer.definition["id"].text();
    tile_group.grid = grid;
    tile_group.is_solid = layer.is_solid;
    tile_group.entities_before = level_.entities.size();
    if (has_shapes(tile, layer)) tile_group.figures = shapes_in_cell(tile);
    return tile_group;
  }

  bool has_shapes(const TileRef& tile, const Layer& layer) const {
    return rules_.tile_shapes != TileShapes::ignore && !layer.is_passable &&
           tile.tileset != nullptr && !tile.tile().shapes.empty();
  }

  // A tile that is larger than a cell stands on the cell's bottom left corner.
  std::vector<Figure> shapes_in_cell(const TileRef& tile) {
    if (projection_.is_isometric) {
      level_.guesses.emplace_back("an isometric tile with a collision shape fills its cell");
      return {Figure::box({0, 0, 1, 1})};
    }
    const Vec3 image = image_size(tile);
    const Vec3 drawn = tile.tileset->fits_cells() ? projection_.tile : image;
    const Vec3 foot = Vec3{0, projection_.tile.y} + drawing_offset(tile, drawn);
    std::vector<Figure> figures = tile.tile().shapes_as_drawn(tile.flips, drawn, foot);
    for (Figure& figure : figures) figure = projection_.in_tiles(figure);
    return figures;
  }

  Vec3 image_size(const TileRef& tile) const {
    return tile.tile().has_size() ? tile.tile().size : projection_.tile;
  }

  // The offset is stretched along with the image.
  Vec3 drawing_offset(const TileRef& tile, Vec3 drawn) const {
    const Vec3 offset = tile.tileset->offset();
    const Vec3 image = image_size(tile);
    return {offset.x * drawn.x / image.x, offset.y * drawn.y / image.y};
  }

  void read_object(Value object, const Layer& layer) {
    Ancestry ancestry{object};
    TileRef tile = find_tile(tile_id(object, "gid"));
    if (const std::string_view name = object["template"].text(); !name.empty()) {
      const Document& model = shared_files_.document(folder_ / name);
      ancestry[1] = model.root()["object"];
      if (!object["gid"].exists() && ancestry[1]["gid"].exists())
        tile = tile_of_template(model, (folder_ / name).parent_path());
    }
    if (inherited(ancestry, "text").exists() && type_in(ancestry).empty()) {
      level_.parts.push_back({"text", "", types_.fields_of(ancestry), locator_.line_of(object)});
      return;
    }
    const ObjectShape shape(map_, ancestry);
    ancestry[2] = tile.definition();
    Entity entity{{.type = std::string(type_in(ancestry)),
                   .layer = layer.name(),
                   .name = std::string(inherited(ancestry, "name").text()),
                   .fields = fields_of(ancestry, tile),
                   .line = locator_.line_of(object)}};
    entity.id = object["id"].text();
    if (entity.type.empty() && layer.is_solid) entity.type = name_of(Role::wall);
    measure(tile.tileset == nullptr ? shape : with_tile(shape, tile), tile, layer, entity);
    level_.entities.push_back(std::move(entity));
  }

  TileRef tile_of_template(const Document& model, const fs::path& folder) {
    const Value tileset = model.root()["tileset"];
    const std::uint32_t id = tile_id(model.root()["object"], "gid");
    return use({&shared_files_.tileset(model, tileset, folder),
                (id & Flips::kIdBits) - tile_id(tileset, "firstgid"), Flips(id)});
  }

  // A tile object is positioned by its tileset's anchor, and has its tile's size unless it gives
  // its own.
  ObjectShape with_tile(ObjectShape shape, const TileRef& tile) const {
    if (shape.size.x == 0) shape.size.x = image_size(tile).x;
    if (shape.size.y == 0) shape.size.y = image_size(tile).y;
    Vec3 anchor = tile.tileset->anchor(projection_.is_isometric);
    if (!projection_.is_isometric) {
      shape.corner = drawing_offset(tile, shape.size);
    } else if (anchor == Vec3{0.5, 1}) {
      // On an isometric map the image is an upright sprite. It is taken to stand on a diamond as
      // wide as itself.
      shape.size.x = shape.size.x * projection_.tile.y / projection_.tile.x;
      shape.size.y = shape.size.x;
      anchor = {1, 1};
    }
    shape.corner = shape.corner - Vec3{anchor.x * shape.size.x, anchor.y * shape.size.y};
    return shape;
  }

  void measure(const ObjectShape& shape, const TileRef& tile, const Layer& layer,
               Entity& entity) const {
    const Rect bounds = shape.bounds();
    const Vec3 extent = projection_.in_tiles(Vec3{bounds.width(), bounds.height()});
    entity.centre = projection_.in_tiles(shape.position + bounds.centre()) + layer.offset;
    entity.size = {extent.x > 0 ? extent.x : 1, extent.y > 0 ? extent.y : 1};

    entity.has_tile_shapes = has_shapes(tile, layer);
    if (entity.has_tile_shapes && !projection_.is_isometric) {
      const Vec3 foot = shape.corner + Vec3{0, shape.size.y};
      entity.figures = tile.tile().shapes_as_drawn(tile.flips, shape.size, foot);
    } else if (!shape.is_box()) {
      entity.figures = {shape.figure()};
    }
    for (Figure& figure : entity.figures) {
      figure = projection_.in_tiles(shape.placed(figure));
      for (Vec3& point : figure.points) point = point + layer.offset;
    }
  }

  // An infinite map has no size, so its area is taken to be the bounds of what is on it.
  void bound_infinite_map() {
    std::optional<Rect>& area = level_.area;
    for (const TileGroup& tile_group : level_.tile_groups) {
      for (const CellBox& run : tile_group.cells.runs) {
        const Rect bounds = level_.grids[tile_group.grid].bounds_of(run);
        area = bounds.with(area.value_or(bounds));
      }
    }
    if (!area) return;
    for (const Entity& entity : level_.entities)
      area = area->with(Rect::around(entity.centre, entity.size));
    if (rules_.edge == LevelEdge::wall)
      level_.guesses.emplace_back("this infinite map ends at the box around its tiles and objects");
  }

  const Document& map_;
  fs::path folder_;
  const LevelRules& rules_;
  SharedFiles& shared_files_;
  const CustomTypes& types_;
  Locator locator_;
  Projection projection_;
  LevelFile& file_;
  Level& level_;
  double cells_ = 0;
  std::map<std::uint32_t, const Tileset*> tilesets_;  // By first id.
  std::set<const Tileset*> used_tilesets_;
  // For the layer that is being read: each tile id's index in the level's tile groups.
  std::unordered_map<std::uint32_t, std::size_t> tile_groups_;
};

}  // namespace

Projection::Projection(const Document& map) {
  const Value root = map.root();
  const std::string_view orientation = root["orientation"].text();
  is_isometric = orientation == "isometric";
  if (!is_isometric && !orientation.empty() && orientation != "orthogonal")
    map.fail(root.offset(), fmt::format("a {} map has no square tiles to measure in; Satchel reads "
                                        "orthogonal and isometric maps",
                                        printable(orientation)));
  tile = {number_in(map, root, "tilewidth"), number_in(map, root, "tileheight")};
  if (tile.x < 1 || tile.y < 1) map.fail(root.offset(), "its tiles have no size");
}

Vec3 Projection::in_tiles(Vec3 pixels) const {
  return {pixels.x / (is_isometric ? tile.y : tile.x), pixels.y / tile.y};
}

Figure Projection::in_tiles(Figure figure) const {
  for (Vec3& point : figure.points) point = in_tiles(point);
  return figure;
}

Vec3 Projection::from_screen(Vec3 pixels) const {
  const Vec3 tiles{pixels.x / tile.x, pixels.y / tile.y};
  return is_isometric ? Vec3{tiles.y + tiles.x, tiles.y - tiles.x} : tiles;
}

Level& read_map(const Document& map, const fs::path& path, const LevelRules& rules,
                SharedFiles& shared_files, LevelFile& file) {
  return MapReader(map, path, rules, shared_files, file).run();
}

}  // namespace tiled

bool is_tiled_map(Value json) { return json["layers"].is_list() && json["tilewidth"].exists(); }

LevelFile read_tiled_map(const Document& map, const fs::path& path, const LevelRules& rules,
                         FileSource& files) {
  LevelFile file;
  tiled::SharedFiles shared_files(files);
  Level& level = tiled::read_map(map, path, rules, shared_files, file);
  if (rules.scene) {
    level.name = *rules.scene;
    level.scene = *rules.scene;
  }
  return file;
}

}  // namespace satchel::formats
