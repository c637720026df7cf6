#include "sim/economy/alchemy.h"
#include "protocol/commands/play/carried.h"

namespace satchel::protocol {
namespace {

struct ChosenParams : ActorParams {
  std::vector<std::int64_t> entries;

  template <class T>
  static void describe(Fields<T>& fields) {
    fields
        .add("entries", &ChosenParams::entries,
             "Take ingredients only from these; otherwise from the oldest that pass")
        .max_count(1000);
    ActorParams::describe(fields);
  }
};

struct CraftParams : ChosenParams {
  std::string recipe;

  static void describe(Fields<CraftParams>& fields) {
    fields.add("recipe", &CraftParams::recipe, "The recipe's id").required();
    ChosenParams::describe(fields);
  }
};

struct CraftResult : PlayResult {
  Map<std::int64_t> made;

  static void describe(Fields<CraftResult>& fields) {
    PlayResult::describe(fields);
    fields.add("made", &CraftResult::made, "Units of each item").refers_to(kItems);
  }
};

CraftResult craft(Play& play, const CraftParams& params) {
  const auto recipe = play.world.content().project().get<Recipe>(params.recipe, Path("recipe"));
  return {.made = sim::craft(play.world, play.actor, recipe, params.entries)};
}

struct PreviewParams : ChosenParams {
  std::optional<std::string> recipe;

  static void describe(Fields<PreviewParams>& fields) {
    fields.add("recipe", &PreviewParams::recipe, "Only this one");
    ChosenParams::describe(fields);
  }
};

struct PreviewResult : PlayResult {
  Map<sim::Preview> recipes;

  static void describe(Fields<PreviewResult>& fields) {
    PlayResult::describe(fields);
    fields.add("recipes", &PreviewResult::recipes, "By id");
  }
};

PreviewResult preview(Play& play, const PreviewParams& params) {
  const Project& project = play.world.content().project();
  PreviewResult result;
  const auto add = [&](const Recipe& recipe) {
    result.recipes[recipe.id] = sim::preview(play.world, play.actor, recipe, params.entries);
  };
  if (params.recipe) {
    add(project.get<Recipe>(*params.recipe, Path("recipe")));
  } else {
    project.for_each<Recipe>(add);
  }
  return result;
}

struct ScrapParams : CarriedParams {
  std::int64_t count = 1;

  static void describe(Fields<ScrapParams>& fields) {
    fields.add("count", &ScrapParams::count, "How many of that stack").at_least(1);
    CarriedParams::describe(fields);
  }
};

struct ScrapResult : PlayResult {
  std::int64_t energy = 0;

  static void describe(Fields<ScrapResult>& fields) {
    PlayResult::describe(fields);
    fields.add("energy", &ScrapResult::energy, "What they gave");
  }
};

ScrapResult scrap(Play& play, const ScrapParams& params) {
  return {.energy = sim::scrap(play.world, play.actor, carried(play, params), params.count)};
}

}  // namespace

Commands play_alchemy_commands() {
  return {
      command<craft>("play.craft", "Make a recipe, all or nothing", R"({"recipe": "tonic"})"),
      command<preview>("play.preview", "Read what each recipe would cost and make now"),
      command<scrap>("play.scrap", "Turn units into energy", R"({"item": "seed", "count": 2})"),
  };
}

}  // namespace satchel::protocol
