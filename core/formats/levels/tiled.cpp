#include <fmt/format.h>

#include <cmath>
#include <list>
#include <numbers>

#include "base/locator.h"
#include "base/number.h"
#include "base/text.h"
#include "formats/levels/level.h"
#include "formats/levels/tile_data.h"
#include "formats/levels/tiled_properties.h"
#include "formats/names.h"

namespace satchel {
namespace {

using tiled::Ancestry;
using tiled::inherited;
using tiled::type_in;

constexpr std::uint32_t kWithoutFlips = 0x0FFF'FFFF;

struct Tile {
  Value definition;
  bool is_solid = false;
  bool is_entity = false;
};

struct Tileset {
  std::string_view alignment;
  std::map<std::uint32_t, Tile> tiles;  // Only those with something to say.

  Tileset(Value tileset, const tiled::Classes& classes)
      : alignment(tileset["objectalignment"].text()) {
    for (const Value tile : tileset["tiles"]) {
      const bool is_solid = classes.says_solid({tile}).value_or(sounds_solid(type_in({tile})));
      const bool is_entity = !is_solid && (classes.properties_in({tile}).contains("item") ||
                                           names_a_role(type_in({tile})));
      if (const auto id = parse_integer(tile["id"].text()))
        tiles[static_cast<std::uint32_t>(*id)] = {tile, is_solid, is_entity};
    }
  }

  // The point of a tile object that its position gives, from 0 to 1.
  Vec3 anchor(bool is_isometric) const {
    if (alignment.empty() || alignment == "unspecified") return {is_isometric ? 0.5 : 0, 1};
    return {alignment.ends_with("left")    ? 0
            : alignment.ends_with("right") ? 1
                                           : 0.5,
            alignment.starts_with("top")      ? 0
            : alignment.starts_with("bottom") ? 1
                                              : 0.5};
  }
};

struct TileRef {
  const Tileset* tileset = nullptr;
  Tile tile;
};

class MapReader {
 public:
  MapReader(const Document& map, const fs::path& path, const LevelRules& rules, FileSource& files)
      : map_(map),
        folder_(path.parent_path()),
        rules_(rules),
        files_(files),
        locator_(map, ""),
        level_(file_.levels.emplace_back()),
        classes_(folder_, files) {
    const Value root = map.root();
    const std::string_view orientation = root["orientation"].text();
    is_isometric_ = orientation == "isometric";
    if (!is_isometric_ && !orientation.empty() && orientation != "orthogonal")
      map.fail(root.offset(), fmt::format("a {} map has no square tiles to measure in; Satchel "
                                          "reads orthogonal and isometric maps",
                                          printable(orientation)));
    tile_ = {number(root, is_isometric_ ? "tileheight" : "tilewidth"), number(root, "tileheight")};
    if (tile_.x <= 0 || tile_.y <= 0) map.fail(root.offset(), "its tiles have no size");
    level_.name = level_.scene = rules.scene.value_or(repair_utf8(path.stem().string()));
    for (const Value tileset : root["tilesets"])
      tilesets_[first_id(tileset)] = &load_tileset(tileset, folder_);
  }

  LevelFile run() {
    read_layers(map_.root(), {}, false);
    return std::move(file_);
  }

 private:
  double number(Value parent, std::string_view key, std::optional<double> otherwise = {}) const {
    return number_in(map_, parent, key, otherwise);
  }
  std::uint32_t tile_id(Value owner, std::string_view key) const {
    return static_cast<std::uint32_t>(static_cast<std::int64_t>(number(owner, key, 0))) &
           kWithoutFlips;
  }
  std::uint32_t first_id(Value tileset) const { return tile_id(tileset, "firstgid"); }
  Vec3 in_tiles(Vec3 pixels) const { return {pixels.x / tile_.x, pixels.y / tile_.y}; }

  Value load(const fs::path& path) {
    const auto [part, added] = parts_.try_emplace(path.lexically_normal());
    if (added) part->second = read_level_part(part->first, files_);
    return part->second.root();
  }

  const Tileset& load_tileset(Value reference, const fs::path& folder) {
    const std::string_view source = reference["source"].text();
    if (source.empty()) return embedded_.emplace_back(reference, classes_);
    const fs::path path = (folder / source).lexically_normal();
    return external_.try_emplace(path, load(path), classes_).first->second;
  }

  static TileRef tile_in(const Tileset& tileset, std::uint32_t id) {
    const auto found = tileset.tiles.find(id);
    return {&tileset, found == tileset.tiles.end() ? Tile() : found->second};
  }

  TileRef find_tile(std::uint32_t id) const {
    const auto after = tilesets_.upper_bound(id);
    return after == tilesets_.begin()
               ? TileRef()
               : tile_in(*std::prev(after)->second, id - std::prev(after)->first);
  }

  bool is_solid(Value layer, bool in_solid_group) {
    const std::string_view name = layer["name"].text();
    file_.layers.emplace_back(name);
    if (rules_.walls)
      return in_solid_group || std::ranges::count(*rules_.walls, squash(name), squash) != 0;
    return classes_.says_solid({layer}).value_or(in_solid_group || sounds_solid(name) ||
                                                 sounds_solid(type_in({layer})));
  }

  // Hidden layers count, because that is how collision layers are usually left.
  void read_layers(Value group, Vec3 group_offset, bool in_solid_group) {
    for (const Value layer : group["layers"]) {
      // On an isometric map an offset is on the screen, where it stands for height.
      const Vec3 pixels{number(layer, "offsetx", 0), number(layer, "offsety", 0)};
      const Vec3 offset = is_isometric_ ? Vec3() : group_offset + in_tiles(pixels);
      const bool solid = is_solid(layer, in_solid_group);
      if (solid && layer["type"].text() != "group")
        level_.wall_layers.emplace_back(layer["name"].text());
      read_layers(layer, offset, solid);
      for (const Value object : layer["objects"]) read_object(object, layer, offset, solid);
      for (const Value chunk : layer["chunks"]) read_tiles(chunk, layer, offset, solid);
      if (layer["data"].exists()) read_tiles(layer, layer, offset, solid);
    }
  }

  void read_tiles(Value chunk, Value layer, Vec3 offset, bool solid) {
    const auto whole = [&](std::string_view key) {
      return static_cast<std::int64_t>(number(chunk, key, 0));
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
      tiles = decode_tiles(chunk["data"], layer, area.width * area.height);
    } catch (const Error& error) {
      map_.fail(chunk.offset(),
                fmt::format("layer {}: {}", quote(layer["name"].text()), error.message));
    }
    WallGrid& walls = level_.walls_on(offset, 1);
    for (std::int64_t index = 0; index < std::ssize(tiles); ++index) {
      const std::uint32_t id = tiles[index] & kWithoutFlips;
      if (id == 0) continue;
      const std::int64_t x = area.x + index % area.width;
      const std::int64_t y = area.y + index / area.width;
      const Tile tile = find_tile(id).tile;
      if (tile.is_entity) {
        level_.entities.push_back(
            {.id = fmt::format("{}:{},{}", layer["id"].text(), x, y),
             .type = std::string(type_in({tile.definition})),
             .layer = std::string(layer["name"].text()),
             .centre = offset + Vec3{static_cast<double>(x) + 0.5, static_cast<double>(y) + 0.5},
             .fields = classes_.properties_in({tile.definition}),
             .line = locator_.line_of(layer)});
      } else if (solid || tile.is_solid) {
        walls.add(x, y);
      }
    }
  }

  void read_object(Value object, Value layer, Vec3 offset, bool solid) {
    Ancestry ancestry{object};
    TileRef tile = find_tile(tile_id(object, "gid"));
    if (const std::string_view name = object["template"].text(); !name.empty()) {
      const Value model = load(folder_ / name);
      ancestry[1] = model["object"];
      if (!object["gid"].exists() && ancestry[1]["gid"].exists())
        tile = tile_in(load_tileset(model["tileset"], (folder_ / name).parent_path()),
                       tile_id(ancestry[1], "gid") - first_id(model["tileset"]));
    }
    if (inherited(ancestry, "text").exists() && type_in(ancestry).empty()) return;  // A remark.
    ancestry[2] = tile.tile.definition;
    Entity& entity = level_.entities.emplace_back(
        Entity{.id = object["id"].exists() ? std::string(object["id"].text())
                                           : fmt::format("#{}", level_.entities.size()),
               .type = std::string(type_in(ancestry)),
               .layer = std::string(layer["name"].text()),
               .name = std::string(inherited(ancestry, "name").text()),
               .fields = classes_.properties_in(ancestry),
               .line = locator_.line_of(object)});
    if (entity.type.empty() && classes_.says_solid(ancestry).value_or(solid))
      entity.type = name_of(Role::wall);
    ancestry[2] = {};  // A tile's own size is that of its image.
    measure(ancestry, tile.tileset != nullptr ? tile.tileset->anchor(is_isometric_) : Vec3(),
            entity);
    entity.centre = entity.centre + offset;
  }

  void measure(const Ancestry& ancestry, Vec3 anchor, Entity& entity) const {
    const auto own = [&](std::string_view key) {
      return number(ancestry[0], key, number(ancestry[1], key, 0));
    };
    Vec3 size{own("width"), own("height")};
    if (is_isometric_ && anchor == Vec3{0.5, 1}) {  // A sprite, which stands on a diamond as wide.
      size.x = size.y = size.x * tile_.y / std::max(1.0, number(map_.root(), "tilewidth"));
      anchor = {1, 1};
    }
    const Vec3 corner{-anchor.x * size.x, -anchor.y * size.y};
    std::vector<Vec3> points;
    for (const std::string_view outline : {"polygon", "polyline"}) {
      for (const Value point : inherited(ancestry, outline))
        points.push_back({number(point, "x"), number(point, "y")});
    }
    const double turn = own("rotation");
    entity.is_box = points.empty() && inherited(ancestry, "ellipse").text() != "true" &&
                    inherited(ancestry, "capsule").text() != "true" && std::fmod(turn, 90) == 0;
    if (points.empty())
      points = {corner, corner + size, corner + Vec3{size.x, 0}, corner + Vec3{0, size.y}};

    // Rounded, so that quarter turns are exact and every system agrees.
    const auto rounded = [](double value) { return std::round(value * 1e9) / 1e9; };
    const double cosine = rounded(std::cos(turn * std::numbers::pi / 180));
    const double sine = rounded(std::sin(turn * std::numbers::pi / 180));
    for (Vec3& point : points)
      point = {point.x * cosine - point.y * sine, point.x * sine + point.y * cosine};
    const auto [left, right] = std::ranges::minmax(points, {}, &Vec3::x);
    const auto [top, bottom] = std::ranges::minmax(points, {}, &Vec3::y);
    entity.centre =
        in_tiles({own("x") + (left.x + right.x) / 2, own("y") + (top.y + bottom.y) / 2});
    const Vec3 extent = in_tiles({right.x - left.x, bottom.y - top.y});
    entity.size = {extent.x > 0 ? extent.x : 1, extent.y > 0 ? extent.y : 1};
  }

  const Document& map_;
  fs::path folder_;
  const LevelRules& rules_;
  FileSource& files_;
  Locator locator_;
  LevelFile file_;
  Level& level_;
  tiled::Classes classes_;
  bool is_isometric_ = false;
  Vec3 tile_;  // In pixels.
  double cells_ = 0;
  std::map<fs::path, Document> parts_;
  std::list<Tileset> embedded_;
  std::map<fs::path, Tileset> external_;
  std::map<std::uint32_t, const Tileset*> tilesets_;  // By first id.
};

}  // namespace

bool is_tiled_map(Value json) { return json["layers"].is_list() && json["tilewidth"].exists(); }

LevelFile read_tiled_map(const Document& map, const fs::path& path, const LevelRules& rules,
                         FileSource& files) {
  return MapReader(map, path, rules, files).run();
}

}  // namespace satchel
