#pragma once

#include <set>

#include "formats/levels/item_names.h"
#include "formats/levels/level.h"

// Everything in a level is read, passed over by a rule, refused, or kept as a doubt. This is the
// record of which.
namespace satchel::formats {

struct LevelAccount {
  Map<std::int64_t> counts;    // Of what was read, by role.
  Map<std::int64_t> unmapped;  // The doubts.
  Map<std::int64_t> unused;    // What was not read, and seems to have no bearing on play.
  Map<std::int64_t> ignored;   // What the mapping says to pass over.
  std::vector<std::string> wall_layers;
  std::vector<std::string> unused_layers;
  std::set<std::string> guesses;
  std::vector<std::string> warnings;
};

// Something that has fields, as far as their sorting depends on it.
struct FieldOwner {
  std::string label;
  std::optional<Role> role;
  const EntityRule* rule = nullptr;
  std::int64_t count = 1;                   // A tile counts once for each cell that it is in.
  bool has_key = false;                     // Its key is known.
  const LevelField* destination = nullptr;  // The field that says where it leads, if it is an exit.
};

// Decides what becomes of each field that was not read.
class FieldSorter {
 public:
  FieldSorter(const LevelRules& rules, const ItemNames& items, LevelAccount& account)
      : rules_(rules), items_(items), account_(account) {}

  // Enters each field as ignored or unused, or else gives it back because it may bear on play.
  std::vector<UnreadField> doubts_among(const std::vector<UnreadField>& unread,
                                        const FieldOwner& owner);

 private:
  bool may_bear_on_play(const UnreadField& unread, const FieldOwner& owner) const;
  bool names_an_item(const std::string& value) const;

  const LevelRules& rules_;
  const ItemNames& items_;
  LevelAccount& account_;
};

// The `unmapped` of an object with these doubts: "locked Chest", or "Door with opensWhen".
std::string describe_doubts(const FieldOwner& owner, std::span<const UnreadField> doubts);

// A doubt is made of the editor's names. This makes it fit the rules for `unmapped`.
std::string doubt_name(std::string_view doubt);

}  // namespace satchel::formats
