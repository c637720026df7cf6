#pragma once

#include "base/os/file_source.h"
#include "formats/levels/level_rules.h"
#include "formats/tables/table_rules.h"

// A mapping file says how to read tables and levels. It is needed where Satchel cannot guess, or
// where a guess must not change.
namespace satchel::formats {

// A mapping file that names all of a game's sources is that game's manifest.
struct MapFile {
  std::optional<std::string> project;
  std::vector<TableRules> tables;
  std::vector<LevelRules> levels;
  Words scripts;

  // Reads YAML or JSON. The error that it throws has every problem, each with its line.
  static MapFile read(const fs::path& path, FileSource& files = disk());
  // Returns the mapping as JSON or YAML, according to the path's extension.
  std::string text_for(const fs::path& path) const;

  static void describe(Fields<MapFile>& fields);
};

}  // namespace satchel::formats
