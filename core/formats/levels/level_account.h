#pragma once

#include <set>

#include "formats/levels/item_names.h"
#include "formats/levels/level.h"

// Nothing in a level is dropped unseen: it is read, ignored by a rule, refused, or kept as a doubt.
// A doubt is something that was not understood and may affect play, such as a door's "opensWhen"
// field. This file records which of these happened.
namespace satchel::formats {

struct LevelAccount {
  Map<std::int64_t> counts;    // How many objects of each role were made.
  Map<std::int64_t> unmapped;  // The doubts.
  Map<std::int64_t> unused;    // What was not read, and seems to have no bearing on play.
  Map<std::int64_t> ignored;   // What the mapping says to pass over.
  std::vector<std::string> wall_layers;
  std::vector<std::string> unused_layers;
  std::set<std::string> guesses;
  std::vector<std::string> warnings;
};

// What FieldSorter needs to know about the entity, tile or layer that has the fields.
struct FieldOwner {
  std::string label;
  std::optional<Role> role;
  const EntityRule* rule = nullptr;
  std::int64_t count = 1;                   // A tile counts once for each cell that it is in.
  bool has_key = false;                     // Whether the key that opens it was found.
  const LevelField* destination = nullptr;  // The field that says where it leads, if it is an exit.
};

// Decides what becomes of each field that was not read.
class FieldSorter {
 public:
  FieldSorter(const LevelRules& rules, const ItemNames& items, LevelAccount& account)
      : rules_(rules), items_(items), account_(account) {}

  // Records each field as ignored or unused, except for those that may affect play, which it
  // returns.
  std::vector<UnreadField> doubts_among(const std::vector<UnreadField>& unread,
                                        const FieldOwner& owner);

 private:
  bool may_bear_on_play(const UnreadField& unread, const FieldOwner& owner) const;
  bool names_an_item(const std::string& value) const;

  const LevelRules& rules_;
  const ItemNames& items_;
  LevelAccount& account_;
};

// Words an object's doubts for its `unmapped` field: "locked Chest", or "Door with opensWhen".
std::string describe_doubts(const FieldOwner& owner, std::span<const UnreadField> doubts);

// Makes a doubt's text valid as an `unmapped` field. It is built from names in the editor, which
// may hold anything.
std::string doubt_name(std::string_view doubt);

}  // namespace satchel::formats
