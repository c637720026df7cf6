#pragma once

#include "formats/levels/level.h"

// Reads the custom properties of things in a Tiled map, including those that they inherit.
namespace satchel::formats::tiled {

// The places that something can take a value from, in order of priority: an object, its template
// and its tile.
using Ancestry = std::array<Value, 3>;

Value inherited(const Ancestry& ancestry, std::string_view key);
std::string_view type_in(const Ancestry& ancestry);

// A map holds only the properties that differ from their class's, and may hold an enum's value as a
// number. The rest is in Tiled's project file.
class CustomTypes {
 public:
  // Reads the nearest Tiled project file in this folder or above it, if there is one.
  CustomTypes(const fs::path& folder, FileSource& files);

  // Returns every property, with the defaults of classes filled in and the values of enums named.
  // `more` holds further properties, which have the lowest priority.
  LevelFields fields_of(const Ancestry& ancestry, Value more = {}) const;

 private:
  Document project_;
  Map<Value> definitions_;  // By name.
};

}  // namespace satchel::formats::tiled
