#pragma once

#include <set>

#include "analysis/search/petri_net.h"

namespace satchel::analysis {

// Some items and currencies, or all of them.
struct Goods {
  std::set<Resource> named;
  bool everything = false;

  bool has(const Resource& resource) const { return everything || named.contains(resource); }
};

// What a script might do to the player's items and balances, judged from its text without running
// it. Nothing else matters, since scripts cannot move objects or open doors. A call that does not
// spell out its item is taken to mean any item.
struct ScriptEffects {
  std::string script;
  Goods gives;
  Goods takes;
  // The ids of the loot tables that it may roll.
  std::set<std::string> rolls;

  static ScriptEffects of(const Script& script, const Project& project);
};

}  // namespace satchel::analysis
