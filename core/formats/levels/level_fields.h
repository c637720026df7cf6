#pragma once

#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

// What Tiled calls custom properties and LDtk calls fields, and the record of which were read.
namespace satchel::formats {

struct LevelField;
using LevelFields = std::vector<LevelField>;

struct LevelField {
  // A value that starts with this character is the id of another entity.
  static constexpr char kReference = '@';

  std::string name;                 // As it is written. An element of a list has none.
  std::vector<std::string> values;  // A list has several, and null has none.
  LevelFields members;              // Those of a class, or the classes in a list.
  std::string enum_name;            // The list in LevelFile::enums that its values are from.
  std::string unreadable;  // If the file gives it a value that could not be read, the reason.
};

// A field that was not read, or was read only in part.
struct UnreadField {
  std::string path;  // Such as "loot.chance".
  const LevelField* field = nullptr;
  std::span<const std::string> values;  // Only those that were not read.
};

// All values are read through this class, so that it can list afterwards the fields that were never
// used.
class FieldReader {
 public:
  explicit FieldReader(const LevelFields& fields) : fields_(fields) {}

  // These mark the values that they return as read. The field may be null.
  std::optional<std::string> take_first(const LevelField* field);
  std::span<const std::string> take_all(const LevelField* field);
  // A value that is no boolean stays unread.
  std::optional<bool> take_boolean(const LevelField* field);
  // What a field such as `collides` or `walkable` says about being solid.
  std::optional<bool> take_solidity();

  // Empty fields are left out.
  std::vector<UnreadField> unread() const;

 private:
  void add_unread(const LevelFields& fields, const std::string& owner,
                  std::vector<UnreadField>& all) const;

  const LevelFields& fields_;
  std::map<const LevelField*, std::size_t> values_read_;
};

// Tries the names in order, and returns the first field found, or null. It also searches the
// members of class-typed fields, but prefers a field of the owner itself. It does not search inside
// lists.
const LevelField* find_field(const LevelFields& fields, std::span<const std::string> names);
// The same, for a list of names in the form that is_among() takes.
const LevelField* find_field(const LevelFields& fields, std::string_view names);
// The same, but it does not search the members of classes.
const LevelField* find_own_field(const LevelFields& fields, std::string_view names);

// Returns the list that directly holds the field: either `fields`, or the members of a class in it.
const LevelFields* siblings_of(const LevelFields& fields, const LevelField* field);

}  // namespace satchel::formats
