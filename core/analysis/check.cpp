#include "analysis/check.h"

#include <fmt/format.h>

#include "analysis/rules/inquiry.h"
#include "analysis/solver/search.h"
#include "analysis/space/scenes.h"
#include "base/text/text.h"
#include "sim/world/setup.h"

namespace satchel::analysis {
namespace {

// A scene where a game begins, and by scene, whether it is judged from there.
struct Start {
  std::string scene;
  std::vector<bool> scenes;
};

// A scene with a spawn point that no exit leads to may be a level of its own, chosen from a menu.
// What is left after those is judged from the first start, which does not reach it.
std::vector<Start> starts_of(Inquiry& inquiry) {
  const World& world = inquiry.placed;
  const std::string first = inquiry.options.scene.value_or(inquiry.project.starting_scene());
  std::vector<Start> starts{{first, scenes_linked_from(world, find_scene(world, first))}};
  if (inquiry.options.scene) return starts;

  std::vector<bool> judged = starts.front().scenes;
  std::vector<sim::SceneHandle> scenes;
  for (std::size_t index = 0; index < judged.size(); ++index) scenes.emplace_back(index);
  std::set<sim::SceneHandle> entered;
  for (const ObjectHandle exit : exits_of(world)) entered.insert(destination_of(world, exit));
  std::stable_partition(scenes.begin(), scenes.end(),
                        [&](sim::SceneHandle scene) { return !entered.contains(scene); });

  for (const sim::SceneHandle scene : scenes) {
    if (judged[scene.index()] || !inquiry.atlas.has_spawn(scene)) continue;
    Start& start = starts.emplace_back(
        Start{std::string(world.content().scenes[scene]), scenes_linked_from(world, scene)});
    for (std::size_t index = 0; index < judged.size(); ++index) {
      start.scenes[index] = start.scenes[index] && !judged[index];
      judged[index] = judged[index] || start.scenes[index];
    }
    inquiry.reporter.add(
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

  void add(Inquiry& inquiry, const Level& level) {
    const Puzzle& puzzle = level.puzzle;
    // Selling makes every item bear on every recipe, and most can be made without it.
    const MoveSet thrifty = moves_where(
        puzzle.net, [&](MoveHandle move) { return puzzle.net[move].kind != Move::Kind::sell; });
    const bool is_answered = inquiry.search(
        "recipes that can be made from scene " + quote(level.scene), [&](Budget& budget) {
          add_shops(inquiry.atlas, level,
                    prospect_of(puzzle.net, puzzle.start, puzzle.hopeful, budget).best);
          if (thrifty.size() < puzzle.hopeful.size()) add_recipes(puzzle, thrifty, budget);
          add_recipes(puzzle, puzzle.hopeful, budget);
        });
    for (const auto& recipe : puzzle.recipes) {
      if (!is_answered) recipes.insert(recipe.first);
    }
  }

  void add_recipes(const Puzzle& puzzle, const MoveSet& moves, Budget& budget) {
    std::vector<Fact> facts;
    for (const auto& [recipe, fact] : puzzle.recipes) {
      if (!recipes.contains(recipe)) facts.push_back(fact);
    }
    if (facts.empty()) return;
    const Flags<Fact> made = Search(puzzle.net, moves, budget).reachable(puzzle.start, facts);
    for (const auto& [recipe, fact] : puzzle.recipes) {
      if (made[fact]) recipes.insert(recipe);
    }
  }

  void add_shops(const Atlas& atlas, const Level& level, const Situation& best) {
    const auto is_reached = [&](const Stance& stance) {
      return best[Puzzle::reached(stance.region)];
    };
    for (const sim::StaticObject& fixture : level.world().state().static_objects) {
      if (fixture.parts->shop &&
          std::ranges::any_of(atlas.in_reach_of(level.world(), fixture.object), is_reached))
        shops.insert(fixture.object);
    }
  }
};

// Nothing, and a finding, if no game can begin there.
std::optional<Level> begin_level(Inquiry& inquiry, const std::string& scene) {
  std::optional<Level> level;
  try {
    inquiry.search("the keys behind the doors of scene " + quote(scene),
                   [&](Budget& budget) { level.emplace(inquiry, scene, budget); });
  } catch (const Error& error) {
    inquiry.reporter.add({.rule = Rule::unreachable,
                          .severity = Severity::error,
                          .message = "no game can begin: " + error.message,
                          .topic = scene});
  }
  return level;
}

void check_save(Inquiry& inquiry, sim::SceneHandle home, const std::string& name,
                const LoadGame& load) {
  const auto report = [&](Rule rule, Severity severity, const std::string& what) {
    inquiry.reporter.add({.rule = rule,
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
  inquiry.search("a way out from save " + quote(name), [&](Budget& budget) {
    const Puzzle puzzle(world, is_same_game ? home : world.state().scene, inquiry.ground(), budget);
    const auto leads_here = [&](ObjectHandle exit) {
      return destination_of(world, exit) == world.state().scene;
    };
    if (puzzle.endings.empty() || std::ranges::any_of(puzzle.endings, leads_here)) return;
    const Outlook outlook = Outlook::of(puzzle, budget);
    if (outlook.is_sure) return;
    outlook.doubt.empty() ? report(Rule::broken_save, Severity::error, "has no way to an exit")
                          : report(Rule::undecided, Severity::warning,
                                   "has no way to an exit, unless " + outlook.doubt);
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
  Inquiry inquiry(project, new_game, options);
  Opportunities opportunities;
  bool has_begun = false;
  for (const Start& start : starts_of(inquiry)) {
    const std::optional<Level> level = begin_level(inquiry, start.scene);
    if (!level) continue;
    has_begun = true;
    find_unreachable(inquiry, *level, start.scenes);
    find_dead_ends(inquiry, *level);
    find_undecided(inquiry, *level, start.scenes);
    opportunities.add(inquiry, *level);
  }
  if (has_begun) {
    find_profit_loops(inquiry, std::vector(opportunities.shops.begin(), opportunities.shops.end()));
    find_unobtainable(inquiry, opportunities.recipes);
  }
  return std::move(inquiry.reporter).finish([&](std::string_view rule) {
    return !options.scene && rule != name_of(Rule::broken_save);
  });
}

Report check_saves(const Project& project, const Map<LoadGame>& saves,
                   const CheckOptions& options) {
  Inquiry inquiry(project, {}, options);
  const sim::SceneHandle home =
      find_scene(inquiry.placed, options.scene.value_or(project.starting_scene()));
  for (const auto& [name, load] : saves) check_save(inquiry, home, name, load);
  return std::move(inquiry.reporter).finish([](std::string_view rule) {
    return rule == name_of(Rule::broken_save);
  });
}

}  // namespace satchel::analysis
