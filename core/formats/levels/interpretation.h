#pragma once

#include "formats/levels/item_names.h"
#include "formats/levels/level.h"

namespace satchel::formats {

// An entity or a tile, seen through the rule for its type or layer. It gives names as they
// are written, and keeps track of the fields that it has read.
class Interpretation {
 public:
  // Items as a field gives them, such as "herb" or "herb:3, key", and how many times over.
  struct Stack {
    std::string items;
    std::optional<std::string> count;
  };

  // A null rule leaves everything to the conventions.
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

  // Each of these marks the fields that it reads.
  Stack take_pickup();
  std::vector<Stack> take_contents();
  // A key, or a reference to one. A field that only says true or false names none.
  std::optional<std::string> take_key(const ItemNames& items);
  bool take_consumes_key();
  // A reference stays unread, because play arrives at a spawn point and not at that entity.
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
