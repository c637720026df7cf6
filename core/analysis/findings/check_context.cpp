#include "analysis/findings/check_context.h"

#include <fmt/format.h>

#include "analysis/search/net_search.h"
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

CheckContext::CheckContext(const Project& checked, NewGame starter, const CheckOptions& given)
    : project(checked),
      new_game(std::move(starter)),
      options(given),
      placed(with_objects(checked)),
      region_map(placed),
      summary(checked),
      capacity_probe(checked),
      reporter(checked) {}

bool CheckContext::search(std::string_view for_what, const std::function<void(Budget&)>& work) {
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

CheckedLevel::CheckedLevel(CheckContext& context, std::string scene_name, Budget& budget)
    : scene(std::move(scene_name)),
      game(context.new_game(scene)),
      home(world().state().scene),
      model(world(), home, context.project_index(), budget) {}

Winnability Winnability::of(const World& world, const GameModel& model, Budget& budget) {
  if (NetSearch(model.net, model.certain, budget).sequence_to(model.start, model.won))
    return {.is_sure = true};
  if (model.optimistic.size() == model.certain.size()) return {};
  const auto sequence =
      NetSearch(model.net, model.optimistic, budget).sequence_to(model.start, model.won);
  if (!sequence) return {};
  return {.doubts = doubts_on(world, model, *sequence, model.won)};
}

Doubts doubts_on(const World& world, const GameModel& model, const FiringSequence& sequence,
                 Fact goal) {
  std::vector<std::string> texts;
  std::vector<std::string> keys;
  for (const Firing& firing : trimmed(model.net, model.start, sequence, goal)) {
    const Transition& transition = model.net[firing.transition];
    if (transition.doubt.empty()) continue;
    const auto worded = [&](Labeller label) {
      if (!transition.doubt_subject) return transition.doubt;
      return fmt::format("{} {}", label(world, transition.doubt_subject), transition.doubt);
    };
    std::string key = worded(short_label_of);
    if (std::ranges::count(keys, key) != 0) continue;
    keys.push_back(std::move(key));
    texts.push_back(worded(label_of));
  }
  return {.text = listed(std::move(texts)), .key = listed(std::move(keys))};
}

}  // namespace satchel::analysis
