#pragma once

#include "base/os/file_source.h"
#include "formats/levels/cells.h"
#include "formats/levels/level_fields.h"
#include "formats/levels/level_rules.h"

// A level in a form that is the same for every editor. Distances are in tiles, with x to the right
// and y down. Each format's reader copies what its file says into these structs, and placement.h
// decides what it means.
namespace satchel::formats {

// What entities and tiles have in common: the names and fields that the editor gives them.
struct Description {
  std::string type;
  std::string layer;
  std::string name;
  LevelFields fields;
  std::int64_t line = 0;
};

// An object that the designer placed on its own, as opposed to a tile.
struct Entity : Description {
  std::string id;  // The editor's own, if it gave one.
  Vec3 centre;
  Size size;
  std::vector<Figure> figures;   // Its exact shape, if that is not the box that `size` gives.
  bool has_tile_shapes = false;  // The figures are the collision shapes of its tile.
};

// The cells of one layer that have the same tile, or the same value of an IntGrid.
struct TileGroup : Description {
  std::string noun = "tile";
  std::string layer_id;
  std::size_t grid = 0;  // An index into Level::grids.
  Cells cells;
  // True if its layer or its name makes it solid, which overrides its fields.
  bool is_solid = false;
  std::vector<Figure> figures;  // Its collision shapes, from the corner of a cell.
  // True if its type names a kind of ground. Then a type such as "stairs" makes no exit unless a
  // mapping says so.
  bool is_terrain = false;
  std::size_t entities_before = 0;
};

// Anything else that can have fields: a layer, a tileset, or the level itself.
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
  // If the level has a file of its own, these are that file and the line of the imported file that
  // refers to it.
  fs::path file;
  std::int64_t line = 1;
  std::optional<Rect> area;
  std::vector<CellGrid> grids;
  std::vector<Entity> entities;
  std::vector<TileGroup> tile_groups;
  std::vector<LevelPart> parts;
  std::vector<std::string> guesses;

  // Returns the grid's index in `grids`, and adds it if it is new.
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
  std::vector<std::string> layers;  // The names that a mapping's `walls` may use.
  std::vector<std::string> warnings;
  bool ids_span_levels = false;  // An entity can point at one in another level.
};

// The most cells in all of one map's tile layers: sixteen layers of 2048 by 2048.
inline constexpr std::int64_t kMaxLevelCells = std::int64_t{64} << 20U;

// Reads a file that a level refers to, such as a tileset. Its faults are reported under its own
// name.
Document read_level_part(const fs::path& path, FileSource& files, Document (*parse)(std::string));
// Reads the number under this key, or returns `otherwise` if it is absent. Throws `invalid` at the
// line of `parent` if there is no usable number.
double number_in(const Document& document, Value parent, std::string_view key,
                 std::optional<double> otherwise = {});

// Finds the groups of connected levels. Given each level's neighbours, it returns for each level
// the lowest index in its group.
std::vector<std::size_t> first_joined(const std::vector<std::vector<std::size_t>>& neighbours);

}  // namespace satchel::formats
