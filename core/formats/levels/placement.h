#pragma once

#include "formats/levels/level_account.h"
#include "formats/records.h"

// Turns what a level editor has into scene objects, by a mapping or by convention.
namespace satchel::formats {

struct Placement {
  FileRecords objects;
  LevelAccount account;
  std::set<std::string> leads_to;
  Problems problems;
};

// Returns one Placement for each of the file's levels. `scenes` gives the scene of every level in
// the import, by the level's name. Throws `too_large` if a level would make too many objects.
std::vector<Placement> place_objects(const LevelFile& file, const LevelRules& rules,
                                     const ItemNames& items, const Map<std::string>& scenes);

// The enums whose values the file's pickups, containers and doors use as items.
std::set<std::string> item_enums(const LevelFile& file, const LevelRules& rules);

}  // namespace satchel::formats
