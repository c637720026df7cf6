#include "analysis/check.h"

#include <fmt/format.h>

#include "analysis/findings/check_context.h"
#include "analysis/geometry/scenes.h"
#include "analysis/search/net_search.h"
#include "base/text/text.h"
#include "sim/world/setup.h"

namespace satchel::analysis {
namespace {

// A scene where a game begins, and a flag for each scene that is checked from there.
struct GameStart {
  std::string scene;
  std::vector<bool> scenes;
};

// Returns the starting scene, and then each scene that has a spawn point but that no exit leads to,
// since that may be a level chosen from a menu. Any scenes left over are checked from the first
// start, which reports them as unreachable.
std::vector<GameStart> starts_of(CheckContext& context) {
  const World& world = context.placed;
  const std::string first = context.options.scene.value_or(context.project.starting_scene());
  std::vector<GameStart> starts{{first, scenes_linked_from(world, find_scene(world, first))}};
  if (context.options.scene) return starts;

  std::vector<bool> judged = starts.front().scenes;
  std::vector<sim::SceneHandle> scenes;
  for (std::size_t index = 0; index < judged.size(); ++index) scenes.emplace_back(index);
  std::set<sim::SceneHandle> entered;
  for (const ObjectHandle exit : exits_of(world)) entered.insert(destination_of(world, exit));
  std::stable_partition(scenes.begin(), scenes.end(),
                        [&](sim::SceneHandle scene) { return !entered.contains(scene); });

  for (const sim::SceneHandle scene : scenes) {
    if (judged[scene.index()] || !context.region_map.has_spawn(scene)) continue;
    GameStart& start = starts.emplace_back(
        GameStart{std::string(world.content().scenes[scene]), scenes_linked_from(world, scene)});
    for (std::size_t index = 0; index < judged.size(); ++index) {
      start.scenes[index] = start.scenes[index] && !judged[index];
      judged[index] = judged[index] || start.scenes[index];
    }
    context.reporter.add(
        {.rule = Rule::undecided,
         .severity = Severity::warning,
         .message = fmt::format(
             "no exit leads from scene {} to scene {}, so that is checked as a game of its own",
             quote(first), quote(start.scene)),
         .topic = start.scene});
  }
  for (std::size_t index = 0; index < judged.size(); ++index) {
    if (!judged[index]) starts.front().scenes[index] = true;
  }
  return starts;
}

// What any level makes possible, for the rules that are about the whole project.
struct Opportunities {
  std::set<ObjectHandle> shops;
  std::set<std::string> recipes;

  void add(CheckContext& context, const CheckedLevel& level) {
    const GameModel& model = level.model;
    // Selling links every item to every recipe, which makes the search large. Most recipes can be
    // made without it, so that is tried first.
    const TransitionSet without_selling =
        transitions_where(model.net, [&](TransitionHandle transition) {
          return model.net[transition].kind != Transition::Kind::sell;
        });
    const bool is_answered = context.search(
        "recipes that can be made from scene " + quote(level.scene), [&](Budget& budget) {
          add_shops(context.region_map, level,
                    relaxation_of(model.net, model.start, model.optimistic, budget).best_case);
          if (without_selling.size() < model.optimistic.size())
            add_recipes(model, without_selling, budget);
          add_recipes(model, model.optimistic, budget);
        });
    for (const auto& recipe : model.recipes) {
      if (!is_answered) recipes.insert(recipe.first);
    }
  }

  void add_recipes(const GameModel& model, const TransitionSet& transitions, Budget& budget) {
    std::vector<Fact> facts;
    for (const auto& [recipe, fact] : model.recipes) {
      if (!recipes.contains(recipe)) facts.push_back(fact);
    }
    if (facts.empty()) return;
    const Flags<Fact> made =
        NetSearch(model.net, transitions, budget).reachable(model.start, facts);
    for (const auto& [recipe, fact] : model.recipes) {
      if (made[fact]) recipes.insert(recipe);
    }
  }

  void add_shops(const RegionMap& region_map, const CheckedLevel& level, const Marking& best_case) {
    const auto is_reached = [&](const Standpoint& standpoint) {
      return best_case[GameModel::reached(standpoint.region)];
    };
    for (const sim::StaticObject& fixture : level.world().state().static_objects) {
      if (fixture.parts->shop &&
          std::ranges::any_of(region_map.in_reach_of(level.world(), fixture.object), is_reached))
        shops.insert(fixture.object);
    }
  }
};

// Begins a game and builds its model. If it cannot, it adds a finding and returns nothing.
std::optional<CheckedLevel> begin_level(CheckContext& context, const std::string& scene) {
  std::optional<CheckedLevel> level;
  try {
    context.search("the keys behind the doors of scene " + quote(scene),
                   [&](Budget& budget) { level.emplace(context, scene, budget); });
  } catch (const Error& error) {
    context.reporter.add({.rule = Rule::unreachable,
                          .severity = Severity::error,
                          .message = "no game can begin: " + error.message,
                          .topic = scene});
  }
  return level;
}

void check_save(CheckContext& context, sim::SceneHandle home, const std::string& name,
                const LoadGame& load) {
  const auto report = [&](Rule rule, Severity severity, const std::string& what) {
    context.reporter.add({.rule = rule,
                          .severity = severity,
                          .message = fmt::format("save {} {}", quote(name), what),
                          .topic = name + what});
  };
  std::vector<std::string> warnings;
  std::unique_ptr<Game> game;
  try {
    game = load(warnings);
  } catch (const Error& error) {
    return report(Rule::broken_save, Severity::error, "does not load: " + error.message);
  }
  for (const std::string& warning : warnings)
    report(Rule::broken_save, Severity::warning, "no longer fits: " + warning);

  const World& world = game->world();
  const bool is_same_game = scenes_linked_from(world, home)[world.state().scene.index()];
  context.search("a way out from save " + quote(name), [&](Budget& budget) {
    const GameModel model(world, is_same_game ? home : world.state().scene, context.project_index(),
                          budget);
    const auto leads_here = [&](ObjectHandle exit) {
      return destination_of(world, exit) == world.state().scene;
    };
    if (model.endings.empty() || std::ranges::any_of(model.endings, leads_here)) return;
    const Winnability winnability = Winnability::of(world, model, budget);
    if (winnability.is_sure) return;
    const std::string stuck = "has no way to an exit";
    if (winnability.doubts.empty()) return report(Rule::broken_save, Severity::error, stuck);
    context.reporter.add(
        {.rule = Rule::undecided,
         .severity = Severity::warning,
         .message =
             fmt::format("save {} {}, unless {}", quote(name), stuck, winnability.doubts.text),
         .topic = fmt::format("{}{}, unless {}", name, stuck, winnability.doubts.key)});
  });
}

}  // namespace

void CheckOptions::describe(Fields<CheckOptions>& fields) {
  fields.add("scene", &CheckOptions::scene, "Check only the game that begins in this scene")
      .name(kMaxNameLength);
  fields.add("budget", &CheckOptions::budget, "Millions of steps that each search may take")
      .range(1, 1e6);
  fields.add("walkthroughs", &CheckOptions::walkthroughs,
             "Also give a way through each level that has one");
}

Report check(const Project& project, const NewGame& new_game, const CheckOptions& options) {
  CheckContext context(project, new_game, options);
  Opportunities opportunities;
  bool has_begun = false;
  for (const GameStart& start : starts_of(context)) {
    const std::optional<CheckedLevel> level = begin_level(context, start.scene);
    if (!level) continue;
    has_begun = true;
    find_unreachable(context, *level, start.scenes);
    find_dead_ends(context, *level);
    find_undecided(context, *level, start.scenes);
    opportunities.add(context, *level);
  }
  if (has_begun) {
    find_profit_loops(context, std::vector(opportunities.shops.begin(), opportunities.shops.end()));
    find_unobtainable(context, opportunities.recipes);
  }
  return std::move(context.reporter).finish([&](std::string_view rule) {
    return !options.scene && rule != name_of(Rule::broken_save);
  });
}

Report check_saves(const Project& project, const Map<LoadGame>& saves,
                   const CheckOptions& options) {
  CheckContext context(project, {}, options);
  const sim::SceneHandle home =
      find_scene(context.placed, options.scene.value_or(project.starting_scene()));
  for (const auto& [name, load] : saves) check_save(context, home, name, load);
  return std::move(context.reporter).finish([](std::string_view rule) {
    return rule == name_of(Rule::broken_save);
  });
}

}  // namespace satchel::analysis
