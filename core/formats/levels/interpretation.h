#pragma once

#include "formats/levels/item_names.h"
#include "formats/levels/level.h"

namespace satchel::formats {

// Reads the fields of an entity or a tile, by the mapping's rule for it or else by convention. It
// returns item names as they are written, and records which fields it has read.
class Interpretation {
 public:
  // The text of a field that names items, such as "herb" or "herb:3, key", and a count that
  // multiplies them all.
  struct Stack {
    std::string items;
    std::optional<std::string> count;
  };

  // If the rule is null, only the conventions apply.
  Interpretation(const Description& subject, const EntityRule* rule);
  // Uses the rule for its type, or else that for its layer.
  Interpretation(const Description& subject, const LevelRules& rules);

  const Description& subject() const { return subject_; }
  const EntityRule& rule() const { return rule_; }
  // What to call it in a report: its type, or else its layer.
  std::string label() const;

  std::optional<Role> role() const;
  // The field that names its items or its key, or null.
  const LevelField* item_field(Role role) const;
  bool has_item_field() const;
  const LevelField* destination_field() const;

  // Each take_ function marks the fields that it uses as read.
  Stack take_pickup();
  std::vector<Stack> take_contents();
  // Returns the name of the key, or a reference to the entity that is the key. A field that is only
  // true or false names no key.
  std::optional<std::string> take_key(const ItemNames& items);
  bool take_consumes_key();
  // A reference to an entity is not marked as read, because the player will arrive at the scene's
  // spawn point and not at that entity.
  std::optional<std::string> take_destination();
  std::optional<bool> take_solidity() { return reader_.take_solidity(); }

  std::vector<UnreadField> unread() const { return reader_.unread(); }

 private:
  const LevelField* count_field_for(const LevelField* item) const;
  void add_stacks(const LevelField& field, const LevelField* count, std::vector<Stack>& stacks);

  const Description& subject_;
  const EntityRule& rule_;
  FieldReader reader_;
};

}  // namespace satchel::formats
