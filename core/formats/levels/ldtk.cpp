#include <fmt/format.h>

#include "base/locator.h"
#include "base/number.h"
#include "base/text.h"
#include "formats/json_path.h"
#include "formats/levels/level.h"
#include "formats/names.h"

namespace satchel {
namespace {

Vec3 pair_in(const Document& document, Value parent, std::string_view key) {
  Vec3 pair;
  Problems problems;
  Codec<Vec3>::read(parent[key], pair, {problems, Path()});
  if (!problems.empty())
    document.fail(parent.offset(), fmt::format("{} must be two numbers", quote(key)));
  return pair;
}

class ProjectReader {
 public:
  ProjectReader(const Document& project, const fs::path& path, const LevelRules& rules,
                FileSource& files)
      : project_(project),
        folder_(path.parent_path()),
        rules_(rules),
        files_(files),
        locator_(project, "") {
    const Value root = project.root();
    const std::vector<PathMatch> grids = values_at(root, "defs.layers[__type=IntGrid]");
    tile_ = grids.empty() ? number_in(project, root, "defaultGridSize")
                          : number_in(project, grids.front().value, "gridSize");
    if (tile_ <= 0) project.fail(root.offset(), "its grid has no size");
    for (const Value layer : root["defs"]["layers"]) choose_solid_values(layer);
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
  struct Anchor {
    std::string scene;
    Vec3 corner;
  };

  void read_enum(Value definition) {
    NameList& list = file_.enums[std::string(definition["identifier"].text())];
    for (const Value value : definition["values"]) {
      list.names.emplace_back(value["id"].text());
      list.lines.push_back(locator_.line_of(value));
    }
  }

  // Values named as walls, or else all the values of a layer that is.
  void choose_solid_values(Value layer) {
    const std::string name(layer["identifier"].text());
    const auto is_listed = [&](const std::string& what) {
      file_.layers.push_back(what);
      return rules_.walls && std::ranges::count(*rules_.walls, squash(what), squash) != 0;
    };
    const bool whole_layer = is_listed(name);
    std::set<std::string_view> all;
    std::set<std::string_view>& solid = solid_values_[name];
    for (const Value value : layer["intGridValues"]) {
      const bool by_number = is_listed(fmt::format("{}:{}", name, value["value"].text()));
      const bool by_name = is_listed(fmt::format("{}:{}", name, value["identifier"].text()));
      all.insert(value["value"].text());
      if (rules_.walls
              ? whole_layer || by_number || by_name
              : sounds_solid(value["identifier"].text()) || is_in_solid_group(value, layer))
        solid.insert(value["value"].text());
    }
    if (!rules_.walls && solid.empty() && sounds_solid(name)) solid = all;
    if (rules_.walls ? whole_layer : sounds_solid(name)) solid_layers_.insert(name);
  }

  static bool is_in_solid_group(Value value, Value layer) {
    for (const Value group : layer["intGridValuesGroups"]) {
      if (group["uid"].text() == value["groupUid"].text())
        return sounds_solid(group["identifier"].text());
    }
    return false;
  }

  // In a world laid out on a plane, a player walks from level to level. Those that touch make one
  // scene, which has the name and the origin of the first.
  void read_world(Value world) {
    const bool joins = rules_.join && !world["worldLayout"].text().starts_with("Linear");
    Map<Value> unplaced;
    for (const Value level : world["levels"]) unplaced.emplace(level["iid"].text(), level);
    Map<Anchor> anchors;
    for (const Value level : world["levels"]) {
      const std::string_view own = level["identifier"].text();
      const Anchor alone{std::string(file_.levels.empty() && rules_.scene ? *rules_.scene : own),
                         corner_of(level)};
      if (joins) claim(level["iid"].text(), alone, unplaced, anchors);
      const Anchor& anchor = joins ? anchors.at(std::string(level["iid"].text())) : alone;
      read_level(level, anchor.scene, alone.corner - anchor.corner);
    }
  }

  static void claim(std::string_view first, const Anchor& anchor, Map<Value>& unplaced,
                    Map<Anchor>& anchors) {
    for (std::vector<std::string_view> pending{first}; !pending.empty();) {
      const auto next = unplaced.find(pending.back());
      pending.pop_back();
      if (next == unplaced.end()) continue;
      anchors.emplace(next->first, anchor);
      for (const Value neighbour : next->second["__neighbours"]) {
        if (is_among(neighbour["dir"].text(), "n s e w"))
          pending.push_back(neighbour["levelIid"].text());
      }
      unplaced.erase(next);
    }
  }

  Vec3 corner_of(Value level) const {
    return {number_in(project_, level, "worldX", 0), number_in(project_, level, "worldY", 0)};
  }

  void read_level(Value entry, const std::string& scene, Vec3 corner) {
    Level& level = file_.levels.emplace_back(Level{std::string(entry["identifier"].text()), scene});
    const std::string_view external = entry["externalRelPath"].text();
    if (external.empty()) return read_layers(project_, locator_, entry, corner, level);
    const fs::path path = folder_ / external;
    const Document document = read_level_part(path, files_);
    naming_file(path.string(), [&] {
      read_layers(document, Locator(document, ""), document.root(), corner, level);
    });
    for (Entity& entity : level.entities) entity.line = locator_.line_of(entry);
  }

  void read_layers(const Document& document, const Locator& locator, Value source, Vec3 corner,
                   Level& level) {
    for (const Value layer : source["layerInstances"]) {
      const Vec3 origin = corner + Vec3{number_in(document, layer, "__pxTotalOffsetX", 0),
                                        number_in(document, layer, "__pxTotalOffsetY", 0)};
      read_walls(document, layer, origin, level);
      for (const Value instance : layer["entityInstances"]) {
        Entity& entity = level.entities.emplace_back(read_entity(document, instance, origin));
        if (entity.id.empty()) entity.id = fmt::format("#{}", level.entities.size());
        entity.layer = layer["__identifier"].text();
        entity.line = locator.line_of(instance);
      }
    }
  }

  void read_walls(const Document& document, Value layer, Vec3 origin, Level& level) {
    const std::string name(layer["__identifier"].text());
    const std::set<std::string_view>& solid = solid_values_[name];
    if (solid.empty() && !(solid_layers_.contains(name) && layer["gridTiles"].size() > 0)) return;
    const double pixels = number_in(document, layer, "__gridSize");
    if (pixels < 1) document.fail(layer.offset(), "the grid of this layer has no size");
    level.wall_layers.push_back(name);
    WallGrid& walls = level.walls_on(origin / tile_, pixels / tile_);
    for (const Value tile : layer["gridTiles"]) {
      const Vec3 cell = pair_in(document, tile, "px") / pixels;
      walls.add(static_cast<std::int64_t>(cell.x), static_cast<std::int64_t>(cell.y));
    }
    if (solid.empty()) return;
    const double width = number_in(document, layer, "__cWid");
    if (width < 1 || width * number_in(document, layer, "__cHei") !=
                         static_cast<double>(layer["intGridCsv"].size()))
      document.fail(layer.offset(), "the cells of this layer do not match its size");
    const auto columns = static_cast<std::int64_t>(width);
    std::int64_t index = 0;
    for (const Value cell : layer["intGridCsv"]) {
      if (solid.contains(cell.text())) walls.add(index % columns, index / columns);
      ++index;
    }
  }

  Entity read_entity(const Document& document, Value instance, Vec3 origin) {
    const Vec3 size{number_in(document, instance, "width", tile_),
                    number_in(document, instance, "height", tile_)};
    const Vec3 pivot = pair_in(document, instance, "__pivot");
    const Vec3 centre = origin + pair_in(document, instance, "px") +
                        Vec3{(0.5 - pivot.x) * size.x, (0.5 - pivot.y) * size.y};
    Entity entity{.id = std::string(instance["iid"].text()),
                  .type = std::string(instance["__identifier"].text()),
                  .centre = centre / tile_,
                  .size = {size.x / tile_, size.y / tile_}};
    for (const Value field : instance["fieldInstances"]) {
      const std::string name = squash(field["__identifier"].text());
      std::vector<std::string>& values = entity.fields[name];
      const auto add = [&](Value value) {
        if (const Value target = value["entityIid"]; target.exists())
          values.push_back(Entity::kReference + std::string(target.text()));
        if (!value.text().empty()) values.emplace_back(value.text());
      };
      add(field["__value"]);
      if (field["__value"].is_list()) {
        for (const Value element : field["__value"]) add(element);
      }
      // As in Array<LocalEnum.Item>.
      const std::vector<std::string_view> type = split(field["__type"].text(), ".>");
      if (type.size() > 1 && type[0].ends_with("Enum"))
        file_.enum_of_field[entity.type + '.' + name] = type[1];
    }
    if (const auto name = entity.fields.find("name");
        name != entity.fields.end() && !name->second.empty())
      entity.name = name->second.front();
    return entity;
  }

  const Document& project_;
  fs::path folder_;
  const LevelRules& rules_;
  FileSource& files_;
  Locator locator_;
  double tile_ = 0;                               // In pixels.
  Map<std::set<std::string_view>> solid_values_;  // By layer.
  std::set<std::string> solid_layers_;
  LevelFile file_;
};

}  // namespace

bool is_ldtk_project(Value json) { return json["jsonVersion"].exists() && json["defs"].is_map(); }

LevelFile read_ldtk_project(const Document& project, const fs::path& path, const LevelRules& rules,
                            FileSource& files) {
  return ProjectReader(project, path, rules, files).run();
}

}  // namespace satchel
