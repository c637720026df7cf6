#pragma once

#include "formats/levels/level.h"

// What something in a Tiled map says of itself, or takes from elsewhere.
namespace satchel::formats::tiled {

// Where something can take its values from, nearest first: an object, its template and its tile.
using Ancestry = std::array<Value, 3>;

Value inherited(const Ancestry& ancestry, std::string_view key);
std::string_view type_in(const Ancestry& ancestry);

// A map holds only the properties that differ from their class's, and may hold an enum's value as a
// number. The rest is in Tiled's project file.
class CustomTypes {
 public:
  // Reads the nearest project at or above the folder, if there is one.
  CustomTypes(const fs::path& folder, FileSource& files);

  // Every property, with the defaults of classes filled in and the values of enums named.
  // `more` holds properties that come after those of the ancestry.
  LevelFields fields_of(const Ancestry& ancestry, Value more = {}) const;

 private:
  Document project_;
  Map<Value> definitions_;  // By name.
};

}  // namespace satchel::formats::tiled
