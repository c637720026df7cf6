#pragma once

#include "base/os/file_source.h"
#include "formats/levels/cells.h"
#include "formats/levels/level_fields.h"
#include "formats/levels/level_rules.h"

// A level as any editor has it, in tiles, with x to the right and y down as the editors show it.
// The readers of each format put everything here, and leave what it means to placement.h.
namespace satchel::formats {

// What an editor says of something, wherever it is.
struct Description {
  std::string type;
  std::string layer;
  std::string name;
  LevelFields fields;
  std::int64_t line = 0;
};

// Something that was placed by itself.
struct Entity : Description {
  std::string id;  // The editor's own, if it gave one.
  Vec3 centre;
  Size size;
  std::vector<Figure> figures;   // Its shape, where `size` only bounds that.
  bool has_tile_shapes = false;  // The figures are the collision shapes of its tile.
};

// The cells of one layer that have the same tile, or the same value of an IntGrid.
struct Painting : Description {
  std::string noun = "tile";
  std::string layer_id;
  std::size_t grid = 0;  // An index into Level::grids.
  Cells cells;
  bool is_solid = false;        // Its layer or its name says so, whatever its fields say.
  std::vector<Figure> figures;  // Its collision shapes, from the corner of a cell.
  // Its type names terrain, so that "stairs" is no exit unless a mapping says that it is.
  bool is_terrain = false;
  std::size_t entities_before = 0;
};

// What else can have fields: a layer, a tileset, or the level itself.
struct LevelPart {
  std::string noun;
  std::string name;
  LevelFields fields;
  std::int64_t line = 0;
  bool is_solid = false;
  bool has_pictures = false;  // It is a layer with tiles or an image.
};

struct Level {
  std::string name;
  std::string scene;
  // Where it is not in the file that was imported: its own file, and the line that refers to that.
  fs::path file;
  std::int64_t line = 1;
  std::optional<Rect> area;
  std::vector<CellGrid> grids;
  std::vector<Entity> entities;
  std::vector<Painting> paintings;
  std::vector<LevelPart> parts;
  std::vector<std::string> guesses;

  // Adds the grid if it is new.
  std::size_t index_of(const CellGrid& grid);
  void move_by(Vec3 offset);
};

// A list of names that the editor keeps, such as LDtk's enums.
struct NameList {
  std::vector<std::string> names;
  std::vector<std::int64_t> lines;
};

struct LevelFile {
  std::vector<Level> levels;
  Map<NameList> enums;
  std::vector<std::string> layers;  // Every name that a mapping's `walls` can have.
  std::vector<std::string> warnings;
  bool ids_span_levels = false;  // An entity can point at one in another level.
};

// The most cells in all of one map's tile layers: sixteen layers of 2048 by 2048.
inline constexpr std::int64_t kMaxLevelCells = std::int64_t{64} << 20U;

// Reads a file that a level refers to, such as a tileset. Its faults are reported under its own
// name.
Document read_level_part(const fs::path& path, FileSource& files, Document (*parse)(std::string));
// Throws `invalid` at the line of `parent`, unless it has this number or there is a default.
double number_in(const Document& document, Value parent, std::string_view key,
                 std::optional<double> otherwise = {});

// Takes each level's neighbours, and gives for each the first level that it is joined to.
std::vector<std::size_t> first_joined(const std::vector<std::vector<std::size_t>>& neighbours);

}  // namespace satchel::formats
