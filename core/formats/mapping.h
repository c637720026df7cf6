#pragma once

#include "base/os/file_source.h"
#include "formats/levels/level_rules.h"
#include "formats/tables/table_rules.h"

// The mapping file: how to read tables and levels, where it cannot be worked out or must not
// change.
namespace satchel::formats {

// With every source of a game named in it, it is the game's manifest.
struct MapFile {
  std::optional<std::string> project;
  std::vector<TableRules> tables;
  std::vector<LevelRules> levels;
  Words scripts;

  // YAML or JSON. Throws every problem at once, by line.
  static MapFile read(const fs::path& path, FileSource& files = disk());
  // In the format that the path's extension names.
  std::string text_for(const fs::path& path) const;

  static void describe(Fields<MapFile>& fields);
};

}  // namespace satchel::formats
