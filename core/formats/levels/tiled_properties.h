#pragma once

#include "formats/levels/level.h"

// What something in a Tiled map says of itself, or takes from elsewhere.
namespace satchel::tiled {

// Where something can take its values from, nearest first: an object, its template and its tile.
using Ancestry = std::array<Value, 3>;

Value inherited(const Ancestry& ancestry, std::string_view key);
std::string_view type_in(const Ancestry& ancestry);

// A map holds only the properties that differ from their class's, and the rest are in Tiled's
// project file.
class Classes {
 public:
  // From the nearest project at or above the folder, if there is one.
  Classes(const fs::path& folder, FileSource& files);

  // As for Entity::fields. The members of a property that is a class count as properties.
  Map<std::vector<std::string>> properties_in(const Ancestry& ancestry) const;
  std::optional<bool> says_solid(const Ancestry& ancestry) const;

 private:
  Value members_of(std::string_view name) const;

  Document project_;
  Map<Value> members_;
};

}  // namespace satchel::tiled
