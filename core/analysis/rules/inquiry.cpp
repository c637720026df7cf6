#include "analysis/rules/inquiry.h"

#include <fmt/format.h>

#include "analysis/solver/search.h"
#include "analysis/wording.h"
#include "sim/world/setup.h"

namespace satchel::analysis {
namespace {

World with_objects(const Project& project) {
  World world(project, nullptr);
  world.begin(0);
  place_objects(world);
  return world;
}

}  // namespace

Inquiry::Inquiry(const Project& checked, NewGame starter, const CheckOptions& given)
    : project(checked),
      new_game(std::move(starter)),
      options(given),
      placed(with_objects(checked)),
      atlas(placed),
      survey(checked),
      scales(checked),
      reporter(checked) {}

bool Inquiry::search(std::string_view for_what, const std::function<void(Budget&)>& work) {
  Budget left(options.budget * 1'000'000);
  try {
    work(left);
    return true;
  } catch (const OutOfBudget&) {
    reporter.add(
        {.rule = Rule::undecided,
         .severity = Severity::error,
         .message = fmt::format("the search for {} used up its budget of {} with no answer; "
                                "give it more with --budget",
                                for_what, options.budget),
         .topic = std::string(for_what)});
    return false;
  }
}

Level::Level(Inquiry& inquiry, std::string scene_name, Budget& budget)
    : scene(std::move(scene_name)),
      game(inquiry.new_game(scene)),
      home(world().state().scene),
      puzzle(world(), home, inquiry.ground(), budget) {}

Outlook Outlook::of(const Puzzle& puzzle, Budget& budget) {
  if (Search(puzzle.net, puzzle.certain, budget).route_to(puzzle.start, puzzle.won)) return {true};
  if (puzzle.hopeful.size() == puzzle.certain.size()) return {};
  const auto route = Search(puzzle.net, puzzle.hopeful, budget).route_to(puzzle.start, puzzle.won);
  return {false, route ? doubts_on(puzzle.net, puzzle.start, *route, puzzle.won) : ""};
}

std::string doubts_on(const Net& net, const Situation& start, const Route& route, Fact goal) {
  std::vector<std::string> doubts;
  for (const Step& step : trimmed(net, start, route, goal)) {
    const std::string& doubt = net[step.move].doubt;
    if (!doubt.empty() && std::ranges::count(doubts, doubt) == 0) doubts.push_back(doubt);
  }
  return listed(std::move(doubts));
}

}  // namespace satchel::analysis
