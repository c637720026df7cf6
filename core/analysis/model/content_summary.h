#pragma once

#include "analysis/model/drops.h"
#include "analysis/model/script_effects.h"

namespace satchel::analysis {

// What the analysis needs from a project's records, gathered in one pass before any search.
struct ContentSummary {
  explicit ContentSummary(const Project& project);

  std::vector<Recipe> recipes;
  std::vector<ScriptEffects> scripts;
  Map<Drops> drops;
  // The loot tables that no object drops, or that a script rolls. The game may roll these anywhere.
  std::set<std::string> loose_tables;
  Map<Map<std::vector<std::int64_t>>> unmapped;  // Object ids, by scene and then by type.

  // The items that nothing in the project gives, in id order.
  std::vector<std::string> without_source;
  // The members of this group count only the items that have a source.
  Map<std::vector<std::string>> by_category;
  std::vector<std::string> magnets;
  std::vector<std::string> disguised;
  std::vector<std::string> discounts;  // They lower what shops ask.
  bool bags_can_grow = false;
  bool prices_vary = false;

  // Whether any item has the property that the inventory limit sums.
  bool limit_weighs_anything = false;
};

}  // namespace satchel::analysis
