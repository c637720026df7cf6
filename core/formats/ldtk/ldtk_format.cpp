#include "formats/ldtk/ldtk_format.h"

#include <fmt/format.h>

#include "base/json/json.h"
#include "base/json/locator.h"
#include "base/text/text.h"
#include "formats/json/json_format.h"
#include "formats/json/json_path.h"
#include "formats/ldtk/ldtk_terrain.h"
#include "formats/names.h"

namespace satchel::formats {
namespace {

using ldtk::pair_in;

void add_value(Value value, LevelField& field) {
  if (value.is_list()) {
    for (const Value element : value) add_value(element, field);
  } else if (value["entityIid"].exists()) {
    field.values.push_back(LevelField::kReference + std::string(value["entityIid"].text()));
  } else if (value.is_map()) {
    field.unreadable = "is a point or a tile";
  } else if (!value.text().empty()) {
    field.values.emplace_back(value.text());
  }
}

LevelFields fields_of(Value owner) {
  LevelFields fields;
  for (const Value instance : owner["fieldInstances"]) {
    LevelField& field = fields.emplace_back();
    field.name = instance["__identifier"].text();
    add_value(instance["__value"], field);
    // An enum's type is written as LocalEnum.Item, or as Array<LocalEnum.Item>.
    const std::vector<std::string_view> type = split(instance["__type"].text(), ".>");
    if (type.size() > 1 && type[0].ends_with("Enum")) field.enum_name = type[1];
  }
  return fields;
}

// LDtk lists the levels beside each one, and those that overlap it ("o") at the same depth.
std::vector<std::vector<std::size_t>> neighbours_of(const std::vector<Value>& levels) {
  std::map<std::string_view, std::size_t> index_of;
  for (std::size_t index = 0; index < levels.size(); ++index)
    index_of.emplace(levels[index]["iid"].text(), index);
  std::vector<std::vector<std::size_t>> all(levels.size());
  for (std::size_t index = 0; index < levels.size(); ++index) {
    for (const Value neighbour : levels[index]["__neighbours"]) {
      const auto found = index_of.find(neighbour["levelIid"].text());
      if (found != index_of.end() && is_among(neighbour["dir"].text(), "n s e w o"))
        all[index].push_back(found->second);
    }
  }
  return all;
}

class ProjectReader {
 public:
  ProjectReader(const Document& project, const fs::path& path, const LevelRules& rules,
                FileSource& files)
      : project_(project),
        folder_(path.parent_path()),
        rules_(rules),
        files_(files),
        locator_(project, ""),
        file_{.ids_span_levels = true},
        terrain_(project.root()["defs"], rules, file_.layers) {
    const Value root = project.root();
    const std::vector<PathMatch> grids = values_at(root, "defs.layers[__type=IntGrid]");
    tile_ = grids.empty() ? number_in(project, root, "defaultGridSize")
                          : number_in(project, grids.front().value, "gridSize");
    if (tile_ < 1) project.fail(root.offset(), "its grid has no size");
    for (const std::string_view list : {"enums", "externalEnums"}) {
      for (const Value definition : root["defs"][list]) read_enum(definition);
    }
  }

  LevelFile run() {
    read_world(project_.root());
    for (const Value world : project_.root()["worlds"]) read_world(world);
    return std::move(file_);
  }

 private:
  void read_enum(Value definition) {
    NameList& list = file_.enums[std::string(definition["identifier"].text())];
    for (const Value value : definition["values"]) {
      list.names.emplace_back(value["id"].text());
      list.lines.push_back(locator_.line_of(value));
    }
  }

  // In a world laid out on a plane, a player walks from level to level. Those that touch make one
  // scene, which has the name and the origin of the first.
  void read_world(Value world) {
    std::vector<Value> entries;
    for (const Value entry : world["levels"]) entries.push_back(entry);
    const bool joins = rules_.join && !world["worldLayout"].text().starts_with("Linear");
    const std::vector<std::size_t> firsts = first_joined(neighbours_of(entries));
    const std::size_t levels_before = file_.levels.size();
    for (std::size_t index = 0; index < entries.size(); ++index) {
      const std::size_t first = joins ? firsts[index] : index;
      Level& level = file_.levels.emplace_back();
      level.name = entries[index]["identifier"].text();
      level.scene = entries[first]["identifier"].text();
      if (levels_before + first == 0 && rules_.scene) level.scene = *rules_.scene;
      read_level(entries[index], corner_of(entries[index]) - corner_of(entries[first]), level);
    }
  }

  Vec3 corner_of(Value level) const {
    return {number_in(project_, level, "worldX", 0), number_in(project_, level, "worldY", 0)};
  }

  void read_level(Value entry, Vec3 corner, Level& level) {
    const Vec3 size{number_in(project_, entry, "pxWid", 0), number_in(project_, entry, "pxHei", 0)};
    if (size.x > 0 && size.y > 0)
      level.area = Rect::bounding(std::array{corner / tile_, (corner + size) / tile_});
    const std::string_view external = entry["externalRelPath"].text();
    if (external.empty()) return read_layers(project_, locator_, entry, corner, level);
    level.file = folder_ / external;
    level.line = locator_.line_of(entry);
    const Document document = read_level_part(level.file, files_, parse_json);
    naming_file(level.file.string(), [&] {
      read_layers(document, Locator(document, ""), document.root(), corner, level);
    });
  }

  void read_layers(const Document& document, const Locator& locator, Value source, Vec3 corner,
                   Level& level) {
    level.parts.push_back({"level", "", fields_of(source), locator.line_of(source)});
    std::vector<std::pair<TileGroup, CellGrid>> tile_groups;
    for (const Value layer : source["layerInstances"]) {
      const std::string name(layer["__identifier"].text());
      const Vec3 origin = corner + Vec3{number_in(document, layer, "__pxTotalOffsetX", 0),
                                        number_in(document, layer, "__pxTotalOffsetY", 0)};
      LevelPart part{"layer", name, {}, locator.line_of(layer), terrain_.has_walls(layer)};
      part.has_pictures = layer["gridTiles"].size() + layer["autoLayerTiles"].size() > 0;
      if (part.is_solid || layer["gridTiles"].size() + layer["intGridCsv"].size() > 0) {
        const CellGrid grid = grid_of(document, layer, origin);
        // A wall's id includes the number of its grid. The grids of wall layers are numbered first,
        // so that other layers do not affect those ids.
        if (part.is_solid) level.index_of(grid);
        for (TileGroup& tile_group : terrain_.tile_groups_of(document, layer)) {
          tile_group.layer = name;
          tile_group.layer_id = name;
          tile_group.line = part.line;
          tile_group.is_terrain = true;
          tile_groups.emplace_back(std::move(tile_group), grid);
        }
      }
      level.parts.push_back(std::move(part));
      for (const Value instance : layer["entityInstances"]) {
        Entity& entity = level.entities.emplace_back(read_entity(document, instance, origin));
        if (entity.id.empty()) entity.id = fmt::format("#{}", level.entities.size());
        entity.layer = name;
        entity.line = locator.line_of(instance);
      }
    }
    for (auto& [tile_group, grid] : tile_groups)
      level.tile_groups.emplace_back(std::move(tile_group)).grid = level.index_of(grid);
  }

  CellGrid grid_of(const Document& document, Value layer, Vec3 origin) const {
    const double pixels = number_in(document, layer, "__gridSize");
    if (pixels < 1) document.fail(layer.offset(), "the grid of this layer has no size");
    return {origin / tile_, pixels / tile_};
  }

  Entity read_entity(const Document& document, Value instance, Vec3 origin) const {
    const Vec3 size{number_in(document, instance, "width", tile_),
                    number_in(document, instance, "height", tile_)};
    const Vec3 pivot = pair_in(document, instance, "__pivot");
    const Vec3 centre = origin + pair_in(document, instance, "px") +
                        Vec3{(0.5 - pivot.x) * size.x, (0.5 - pivot.y) * size.y};
    Entity entity{
        {.type = std::string(instance["__identifier"].text()), .fields = fields_of(instance)}};
    entity.id = instance["iid"].text();
    entity.centre = centre / tile_;
    entity.size = {size.x / tile_, size.y / tile_};
    const LevelField* name = find_field(entity.fields, "name");
    if (name != nullptr && !name->values.empty()) entity.name = name->values.front();
    return entity;
  }

  const Document& project_;
  fs::path folder_;
  const LevelRules& rules_;
  FileSource& files_;
  Locator locator_;
  LevelFile file_;
  ldtk::Terrain terrain_;
  double tile_ = 0;  // In pixels.
};

bool is_ldtk_project(Value json) { return json["jsonVersion"].exists() && json["defs"].is_map(); }

LevelFile read_ldtk_project(const SourceFile& file, const LevelRules& rules, FileSource& files) {
  return ProjectReader(*file.document, file.path, rules, files).run();
}

}  // namespace

constinit const FileFormat kLdtkFormat{
    .name = "ldtk",
    .title = "LDtk",
    .read = {.extensions = ".ldtk .ldtkl",
             .recognises_document = is_ldtk_project,
             .parse = parse_json_file,
             .levels = read_ldtk_project},
};

}  // namespace satchel::formats
