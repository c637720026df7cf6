#include "model/records/recipe.h"

#include "model/kinds/record_kind.h"
#include "model/records/item_parts.h"

namespace satchel {

void Ingredient::describe(Fields<Ingredient>& fields) {
  fields.add("item", &Ingredient::item, "It must be this item").refers_to(kItems);
  fields.add("category", &Ingredient::category, "It must be of this category")
      .refers_to(kCategories);
  fields.add("count", &Ingredient::count, "Units needed").range(1, kMaxCount);
  fields.add("identified", &Ingredient::identified, "It must be identified");
  fields.add("curse_known", &Ingredient::curse_known, "It must be known not to be cursed");
  fields.add("min_level", &Ingredient::min_level, "It must have this level or more")
      .range(-kMaxLevel, kMaxLevel);
}

void Recipe::describe(Fields<Recipe>& fields) {
  fields.add("id", &Recipe::id, "What play.craft calls it").required().name(kRecipes.max_length);
  fields.add("inputs", &Recipe::inputs, "Identified units that it uses up")
      .refers_to(kItems)
      .range(1, kMaxCount);
  fields.add("outputs", &Recipe::outputs, "What it makes")
      .required()
      .refers_to(kItems)
      .range(1, kMaxCount);
  fields.add("energy", &Recipe::energy, "Taken from the balance named energy").at_least(0);
  fields.add("ingredients", &Recipe::ingredients, "Further inputs, each chosen by a test")
      .max_count(16);
  fields
      .add("per_level", &Recipe::per_level,
           "More output for each level of the first ingredient, boosts aside")
      .refers_to(kItems)
      .range(1, kMaxCount);
}

void Recipe::validate(const Validation& rules, const Path& path) const {
  if (!per_level.empty() && ingredients.empty())
    rules.fail(Path(path, "per_level"), "needs an ingredient to take the level from");
}

}  // namespace satchel
