#include "protocol/commands/library.h"

namespace satchel {
namespace {

struct Keys {
  static constexpr std::string_view kOne = "recipe";
  static constexpr std::string_view kMany = "recipes";
};

using Recipes = Library<Recipe, Keys>;

}  // namespace

Commands recipe_commands() {
  return {
      command<Recipes::upsert>(
          "recipe.upsert", "Add a recipe, or change one",
          R"({"value": {"id": "tonic", "inputs": {"herb": 3}, "outputs": {"potion": 1}, "energy": 2}})"),
      command<Recipes::get>("recipe.get", "Read the recipes, or one recipe", R"({"id": "tonic"})"),
      command<Recipes::remove>("recipe.remove", "Remove a recipe", R"({"id": "tonic"})"),
  };
}

}  // namespace satchel
