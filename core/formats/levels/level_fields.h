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
  // It stands before a value that is the id of another entity.
  static constexpr char kReference = '@';

  std::string name;                 // As it is written. An element of a list has none.
  std::vector<std::string> values;  // A list has several, and null has none.
  LevelFields members;              // Those of a class, or the classes in a list.
  std::string enum_name;            // The list in LevelFile::enums that its values are from.
  std::string unreadable;           // Why it has no values, if the file does give it one.
};

// A field of which something was left unread.
struct UnreadField {
  std::string path;  // Such as "loot.chance".
  const LevelField* field = nullptr;
  std::span<const std::string> values;  // Only those that were not read.
};

// The only way to a field's values, so that whatever no one asked for is known afterwards.
class FieldReader {
 public:
  explicit FieldReader(const LevelFields& fields) : fields_(fields) {}

  // These mark what they give as read. The field may be null.
  std::optional<std::string> take_first(const LevelField* field);
  std::span<const std::string> take_all(const LevelField* field);
  // A value that is no boolean stays unread.
  std::optional<bool> take_boolean(const LevelField* field);
  // What a field such as `collides` or `walkable` says about being solid.
  std::optional<bool> take_solidity();

  // A field that holds nothing is not among them.
  std::vector<UnreadField> unread() const;

 private:
  void add_unread(const LevelFields& fields, const std::string& owner,
                  std::vector<UnreadField>& all) const;

  const LevelFields& fields_;
  std::map<const LevelField*, std::size_t> values_read_;
};

// The field with the first of these names that any has, or null. Members of classes count, but an
// owner's own field comes before them. The classes in a list do not count.
const LevelField* find_field(const LevelFields& fields, std::span<const std::string> names);
// The same, for squashed names with spaces between them.
const LevelField* find_field(const LevelFields& fields, std::string_view names);
// The same, but members do not count.
const LevelField* find_own_field(const LevelFields& fields, std::string_view names);

// The list that has the field directly in it, which is `fields` or the members of a class in it.
const LevelFields* siblings_of(const LevelFields& fields, const LevelField* field);

}  // namespace satchel::formats
