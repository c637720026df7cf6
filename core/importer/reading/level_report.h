#pragma once

#include "base/reflect/fields.h"

namespace satchel::formats {
struct Level;
struct LevelAccount;
}  // namespace satchel::formats

namespace satchel::importer {

// How one level was read.
struct LevelReport {
  std::string file;
  std::string level;
  std::string scene;
  Map<std::int64_t> counts;
  std::vector<std::string> wall_layers;
  Map<std::int64_t> unmapped;
  Map<std::int64_t> unused;
  std::vector<std::string> unused_layers;
  Map<std::int64_t> ignored;
  std::vector<std::string> guesses;
  // What is unused here and in no earlier level of the import. Only the text report has this.
  std::vector<std::string> first_unused;

  static LevelReport of(std::string file, const formats::Level& level,
                        const formats::LevelAccount& account);
  static void describe(Fields<LevelReport>& fields);
};

// Fills in each level's `first_unused`, because a game's levels mostly share their fields and
// layers.
void note_first_mentions(std::vector<LevelReport>& levels);

}  // namespace satchel::importer
