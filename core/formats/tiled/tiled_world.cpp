#include <fmt/format.h>

#include <regex>

#include "base/json/locator.h"
#include "base/text/number.h"
#include "base/text/text.h"
#include "formats/tiled/tiled.h"

// A .world file lays Tiled maps out on a plane. Those that touch make one scene.
namespace satchel::formats {
namespace {

// Whether a player can step from one to the other. To meet only at a corner is not enough.
bool touch(const Rect& one, const Rect& other) {
  constexpr double kRounding = 1e-6;
  const double shared_width = std::min(one.right, other.right) - std::max(one.left, other.left);
  const double shared_height = std::min(one.bottom, other.bottom) - std::max(one.top, other.top);
  return std::min(shared_width, shared_height) > -kRounding &&
         std::max(shared_width, shared_height) > kRounding;
}

class WorldReader {
 public:
  WorldReader(const Document& world, const fs::path& path, const LevelRules& rules,
              FileSource& files)
      : world_(world),
        folder_(path.parent_path()),
        rules_(rules),
        files_(files),
        shared_files_(files),
        locator_(world, "") {}

  LevelFile run() {
    const Value root = world_.root();
    for (const Value entry : root["maps"]) {
      const std::string_view name = entry["fileName"].text();
      if (name.empty()) world_.fail(entry.offset(), R"(this map has no "fileName")");
      add_map(folder_ / name, {number(entry, "x", 0), number(entry, "y", 0)}, entry);
    }
    for (const Value pattern : root["patterns"]) add_matches(pattern);
    if (file_.levels.empty())
      world_.fail(root.offset(),
                  "this world lists no map that can be read, and no file beside it fits a pattern");
    Level& first = file_.levels.front();
    first.parts.push_back({"world", "", shared_files_.types_for(folder_).fields_of({root}), 1});
    if (rules_.scene) first.scene = *rules_.scene;
    if (rules_.join) join_maps();
    return std::move(file_);
  }

 private:
  // Where a map's first tile is in the world.
  struct Place {
    tiled::Projection projection;
    Vec3 origin;  // In the map's own tiles.
    Value entry;
  };

  double number(Value parent, std::string_view key, double otherwise) const {
    return number_in(world_, parent, key, otherwise);
  }

  std::regex expression_of(Value pattern) const {
    // The standard library compiles an expression by recursion, so a long one could crash it.
    constexpr std::size_t kLongest = 256;
    const std::string text(pattern["regexp"].text());
    std::string fault = "is too long";
    try {
      if (text.size() <= kLongest) {
        std::regex expression(text);
        if (expression.mark_count() == 2) return expression;
        fault = "must have two groups, which capture x and y";
      }
    } catch (const std::regex_error&) {
      fault = "is not a regular expression in ECMAScript's syntax";
    }
    world_.fail(pattern.offset(), fmt::format("the pattern {} {}", quote(text), fault));
  }

  void add_matches(Value pattern) {
    const std::regex expression = expression_of(pattern);
    for (const FileSource::Entry& entry : files_.list(folder_)) {
      const std::string name = entry.path.filename().string();
      std::smatch match;
      if (entry.is_folder || !std::regex_search(name, match, expression)) continue;
      const auto captured = [&](std::size_t group) {
        return static_cast<double>(parse_integer(match.str(group)).value_or(0));
      };
      add_map(entry.path,
              {captured(1) * number(pattern, "multiplierX", 1) + number(pattern, "offsetX", 0),
               captured(2) * number(pattern, "multiplierY", 1) + number(pattern, "offsetY", 0)},
              pattern);
    }
  }

  // Tiled opens a world whose map has been deleted, so worlds go on listing such maps.
  bool can_read(const fs::path& path) {
    try {
      shared_files_.document(path);
      return true;
    } catch (const Error& error) {
      if (error.code != ErrorCode::unavailable) throw;
      file_.warnings.push_back(fmt::format("a map is left out: {}", error.message));
      return false;
    }
  }

  // As in Tiled, a map that is given twice is where it was given first.
  void add_map(const fs::path& given, Vec3 pixels, Value entry) {
    const fs::path path = given.lexically_normal();
    const auto [namesake, is_new] = paths_.try_emplace(path.stem().string(), path);
    if (namesake->second != path)
      world_.fail(entry.offset(), fmt::format("{} and {} have the same name; rename one of them",
                                              namesake->second.string(), path.string()));
    if (!is_new || !can_read(path)) return;
    const Document& map = shared_files_.document(path);
    if (!is_tiled_map(map.root()))
      world_.fail(entry.offset(), fmt::format("{} is not a Tiled map", path.string()));
    naming_file(path.string(), [&] {
      Level& level = tiled::read_map(map, path, rules_, shared_files_, file_);
      level.file = path;
      level.line = locator_.line_of(entry);
      const tiled::Projection projection(map);
      // A world places the left of an isometric map's diamond, and its first tile is at the top.
      if (projection.is_isometric)
        pixels.x += number_in(map, map.root(), "height", 0) * projection.tile.x / 2;
      places_.push_back({projection, projection.from_screen(pixels), entry});
    });
  }

  // This uses each map's own size, because the size that the world records is often zero or out of
  // date.
  std::vector<std::vector<std::size_t>> neighbours() const {
    std::vector<std::pair<Rect, std::size_t>> areas;
    for (std::size_t index = 0; index < places_.size(); ++index) {
      const Place& place = places_[index];
      if (place.projection != places_.front().projection)
        world_.fail(place.entry.offset(),
                    fmt::format("{} and {} have tiles of different sizes, so they cannot be laid "
                                "out together; give this world `join: false` in a mapping file",
                                quote(file_.levels.front().name), quote(file_.levels[index].name)));
      if (const std::optional<Rect>& area = file_.levels[index].area)
        areas.emplace_back(area->moved(place.origin), index);
    }
    std::vector<std::vector<std::size_t>> all(places_.size());
    for (const auto& [area, index] : areas) {
      for (const auto& [other_area, other] : areas) {
        if (touch(area, other_area)) all[index].push_back(other);
      }
    }
    return all;
  }

  void join_maps() {
    const std::vector<std::size_t> firsts = first_joined(neighbours());
    for (std::size_t index = 0; index < firsts.size(); ++index) {
      file_.levels[index].scene = file_.levels[firsts[index]].scene;
      file_.levels[index].move_by(places_[index].origin - places_[firsts[index]].origin);
    }
  }

  const Document& world_;
  fs::path folder_;
  const LevelRules& rules_;
  FileSource& files_;
  tiled::SharedFiles shared_files_;
  Locator locator_;
  LevelFile file_;
  std::vector<Place> places_;  // One for each level.
  Map<fs::path> paths_;        // By the level's name.
};

}  // namespace

// Older worlds do not say their type.
bool is_tiled_world(Value json) {
  const auto first_has = [&](std::string_view list, std::string_view key) {
    return json[list].size() > 0 && (*json[list].begin())[key].exists();
  };
  const bool has_lists = json["maps"].is_list() || json["patterns"].is_list();
  return (json["type"].text() == "world" && (has_lists || json["onlyShowAdjacentMaps"].exists())) ||
         (first_has("maps", "fileName") && first_has("maps", "x")) ||
         first_has("patterns", "multiplierX");
}

LevelFile read_tiled_world(const Document& world, const fs::path& path, const LevelRules& rules,
                           FileSource& files) {
  return WorldReader(world, path, rules, files).run();
}

}  // namespace satchel::formats
