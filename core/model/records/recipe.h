#pragma once

#include "base/reflect/fields.h"
#include "model/records/domains.h"

namespace satchel {

struct Validation;

// What carried units must be like to go into a recipe. A unit that is cursed or worn never
// qualifies.
struct Ingredient {
  std::optional<std::string> item;
  std::optional<std::string> category;
  std::int64_t count = 1;
  bool identified = false;
  bool curse_known = false;
  std::optional<std::int64_t> min_level;

  static void describe(Fields<Ingredient>& fields);
};

struct Recipe {
  static constexpr const Domain& kDomain = kRecipes;

  std::string id;
  Map<std::int64_t> inputs;
  Map<std::int64_t> outputs;
  std::int64_t energy = 0;
  std::vector<Ingredient> ingredients;
  Map<std::int64_t> per_level;

  void validate(const Validation& rules, const Path& path) const;
  static void describe(Fields<Recipe>& fields);
};

}  // namespace satchel
