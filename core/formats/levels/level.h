#pragma once

#include "base/file_source.h"
#include "formats/levels/level_rules.h"
#include "model/geometry.h"

// A level as any editor has it, in tiles, with x to the right and y down as the editors show it.
namespace satchel {

struct Entity {
  // Before a field's value that is the id of another entity.
  static constexpr char kReference = '@';

  std::string id;  // The editor's own.
  std::string type;
  std::string layer;
  std::string name;
  Vec3 centre;
  Size size;
  bool is_box = true;  // False if `size` only bounds its shape.
  Map<std::vector<std::string>>
      fields;  // By squashed name. A list has several values, and null none.
  std::int64_t line = 0;
};

// A rectangle of cells, at a cell's corner.
struct CellBox {
  std::int64_t x = 0;
  std::int64_t y = 0;
  std::int64_t width = 1;
  std::int64_t height = 1;
};

// Cells that are solid, all on one grid.
struct WallGrid {
  Vec3 origin;
  double cell_size = 1;
  std::vector<CellBox> runs;  // Each one row high. They may overlap.

  void add(std::int64_t x, std::int64_t y);
  // Few boxes that cover exactly these cells, and do not overlap.
  std::vector<CellBox> boxes() const;
};

struct Level {
  std::string name;
  std::string scene;
  std::vector<Entity> entities;
  std::vector<WallGrid> walls;
  std::vector<std::string> wall_layers;

  WallGrid& walls_on(Vec3 origin, double cell_size);
};

// A list of names that the editor keeps, such as LDtk's enums.
struct NameList {
  std::vector<std::string> names;
  std::vector<std::int64_t> lines;
};

struct LevelFile {
  std::vector<Level> levels;
  Map<NameList> enums;
  Map<std::string> enum_of_field;  // By entity type, a dot, and the squashed field.
  std::vector<std::string> layers;
};

// The most cells in all of one file's tile layers: sixteen layers of 2048 by 2048.
inline constexpr std::int64_t kMaxLevelCells = std::int64_t{64} << 20U;

// Whether a name such as walls_blocking or Collisions says that a layer or value is solid.
bool sounds_solid(std::string_view name);

// Whether an entity type such as Chest says what it is.
bool names_a_role(std::string_view type);

bool is_tiled_map(Value json);
bool is_ldtk_project(Value json);
// These read the files that it refers to, which are relative to `path`.
LevelFile read_tiled_map(const Document& map, const fs::path& path, const LevelRules& rules,
                         FileSource& files);
LevelFile read_ldtk_project(const Document& project, const fs::path& path, const LevelRules& rules,
                            FileSource& files);

// A Tiled map, tileset or template in XML, as the JSON that Tiled would have written for it.
Document tiled_json_from_xml(std::string xml);

// A file that a level refers to, as JSON.
Document read_level_part(const fs::path& path, FileSource& files);
// Throws `invalid` at the line of `parent`, unless it has this number or there is a default.
double number_in(const Document& document, Value parent, std::string_view key,
                 std::optional<double> otherwise = {});

}  // namespace satchel
