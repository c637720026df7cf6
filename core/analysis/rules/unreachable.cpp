#include <fmt/format.h>

#include <iterator>

#include "analysis/rules/blame.h"
#include "analysis/rules/inquiry.h"
#include "analysis/solver/search.h"
#include "analysis/space/scenes.h"
#include "analysis/wording.h"
#include "base/text/text.h"

namespace satchel::analysis {
namespace {

// All that one reason puts out of play.
struct Loss {
  std::set<ObjectHandle> untaken;  // The reason is about what they hold.
  std::set<ObjectHandle> doors;
  std::set<ObjectHandle> beyond;
};

class Losses {
 public:
  Losses(const Level& level, Budget& budget)
      : level_(level), puzzle_(level.puzzle), budget_(budget) {}

  void add_hopeless(const Target& target) {
    losses_[{*target.hopeless, {}}].untaken.insert(target.object);
  }

  // With a doubt, the reason is why it is not sure to be reached.
  void add(const Target& target, const std::string& doubt) {
    std::optional<Blame>& blame = doubt.empty() ? hopeful_ : certain_;
    if (!blame)
      blame.emplace(world(), puzzle_, doubt.empty() ? puzzle_.hopeful : puzzle_.certain, budget_);
    const MoveHandle obstacle = blame->obstacle_to(target.fact);
    Loss& loss =
        losses_[{obstacle ? blame->reason_for(obstacle) : no_way_to(target.object), doubt}];
    loss.beyond.insert(target.object);
    if (obstacle && puzzle_.net[obstacle].kind == Move::Kind::clear)
      loss.doors.insert(puzzle_.net[obstacle].object);
  }

  void report(Reporter& reporter) const {
    for (const auto& [key, loss] : losses_) reporter.add(finding_of(key.first, key.second, loss));
  }

 private:
  const World& world() const { return level_.world(); }
  std::string scene_of(ObjectHandle object) const {
    return "scene " + quote(world().content().scenes[world()[object].scene]);
  }

  Reason no_way_to(ObjectHandle object) {
    if (linked_.empty()) linked_ = scenes_linked_from(world(), level_.home);
    if (!linked_[world()[object].scene.index()]) return {"no exit leads to " + scene_of(object)};
    return {"walls leave no way"};
  }

  // Doors, then exits, then the rest. What is in further scenes is only counted.
  std::string out_of_reach(const Loss& loss) const {
    std::vector<ObjectHandle> objects(loss.doors.begin(), loss.doors.end());
    std::ranges::copy_if(loss.beyond, std::back_inserter(objects),
                         [&](ObjectHandle object) { return !loss.doors.contains(object); });
    std::stable_partition(objects.begin() + std::ssize(loss.doors), objects.end(),
                          [&](ObjectHandle object) { return parts_of(world(), object).exit; });
    const auto at_home = std::ranges::find(
        objects, level_.home, [&](ObjectHandle object) { return world()[object].scene; });
    const ObjectHandle first = at_home != objects.end() ? *at_home : objects.front();
    const auto is_here = [&](ObjectHandle object) {
      return world()[object].scene == world()[first].scene;
    };
    const bool has_one_exit =
        std::ranges::count_if(exits_of(world()), is_here) == 1 && at_home != objects.end();

    std::vector<std::string> names;
    Map<std::size_t> further;
    for (const ObjectHandle object : objects) {
      if (!is_here(object)) {
        ++further[scene_of(object)];
      } else {
        names.push_back(has_one_exit && parts_of(world(), object).exit ? "the exit"
                                                                       : label_of(world(), object));
      }
    }
    std::vector<std::string> others;
    for (const auto& [scene, count] : further)
      others.push_back(fmt::format("{} in {}", counted(count, "object"), scene));
    return fmt::format("{} cannot be reached{}", listed(std::move(names)),
                       others.empty() ? "" : "; nor can " + listed(std::move(others)));
  }

  std::string labels_of(const std::set<ObjectHandle>& objects) const {
    std::vector<std::string> names;
    names.reserve(objects.size());
    for (const ObjectHandle object : objects) names.push_back(label_of(world(), object));
    return listed(std::move(names));
  }

  Finding finding_of(const Reason& reason, const std::string& doubt, const Loss& loss) const {
    std::string effect = reason.consequence;
    if (loss.beyond.empty()) {
      effect += fmt::format(" ({})", labels_of(loss.untaken));
    } else {
      effect += (effect.empty() ? "" : ", so ") + out_of_reach(loss);
    }
    if (!doubt.empty()) effect += ", unless " + doubt;

    Finding finding{doubt.empty() ? Rule::unreachable : Rule::undecided,
                    doubt.empty() ? Severity::error : Severity::warning,
                    fmt::format("{}, so {}", reason.cause, effect)};
    std::set<ObjectHandle> objects = loss.untaken;
    objects.insert(loss.doors.begin(), loss.doors.end());
    objects.insert(loss.beyond.begin(), loss.beyond.end());
    std::set<std::string> items;
    for (const ObjectHandle object : objects) {
      finding.objects.push_back(world()[object].id);
      if (const sim::ItemHandle item = world()[object].pile.item) items.insert(world()[item].id);
      if (loss.doors.contains(object) && parts_of(world(), object).door)
        items.insert(parts_of(world(), object).door->key.value_or(reason.item));
    }
    items.erase("");
    items.erase(reason.item);
    if (!reason.item.empty()) finding.items.push_back(reason.item);
    finding.items.insert(finding.items.end(), items.begin(), items.end());
    if (!reason.item.empty() && !reason.consequence.empty()) finding.effect = std::move(effect);
    return finding;
  }

  const Level& level_;
  const Puzzle& puzzle_;
  Budget& budget_;
  std::optional<Blame> certain_;
  std::optional<Blame> hopeful_;
  std::vector<bool> linked_;
  std::map<std::pair<Reason, std::string>, Loss> losses_;
};

// Takes out the targets that some play reaches.
void drop_reached(std::vector<Target>& targets, const Puzzle& puzzle, const MoveSet& moves,
                  Budget& budget) {
  std::vector<Fact> facts;
  facts.reserve(targets.size());
  for (const Target& target : targets) facts.push_back(target.fact);
  const Flags<Fact> reached = Search(puzzle.net, moves, budget).reachable(puzzle.start, facts);
  std::erase_if(targets, [&](const Target& target) { return reached[target.fact]; });
}

// What each of them takes for granted; nothing for those that are lost whatever happens.
std::map<Fact, std::string> doubts_about(const std::vector<Target>& unsure, const Puzzle& puzzle,
                                         Budget& budget) {
  std::map<Fact, std::string> doubts;
  if (puzzle.hopeful.size() == puzzle.certain.size()) return doubts;
  std::vector<Target> lost = unsure;
  drop_reached(lost, puzzle, puzzle.hopeful, budget);
  for (const Target& target : lost) doubts[target.fact] = {};

  // One route mostly passes many of them.
  const Search search(puzzle.net, puzzle.hopeful, budget);
  Route route;
  Situation end = puzzle.start;
  for (const Target& target : unsure) {
    if (doubts.contains(target.fact)) continue;
    if (!end[target.fact]) {
      route = search.route_to(puzzle.start, target.fact).value();
      end = after(puzzle.net, puzzle.start, route);
    }
    budget.spend(route.size());
    doubts[target.fact] = doubts_on(puzzle.net, puzzle.start, route, target.fact);
  }
  return doubts;
}

}  // namespace

void find_unreachable(Inquiry& inquiry, const Level& level, const std::vector<bool>& scenes) {
  inquiry.search("what cannot be reached from scene " + quote(level.scene), [&](Budget& budget) {
    Losses losses(level, budget);
    std::vector<Target> unsure;
    for (const Target& target : level.puzzle.targets) {
      if (!scenes[level.world()[target.object].scene.index()]) continue;
      target.hopeless ? losses.add_hopeless(target) : unsure.push_back(target);
    }
    drop_reached(unsure, level.puzzle, level.puzzle.certain, budget);
    std::map<Fact, std::string> doubts = doubts_about(unsure, level.puzzle, budget);
    for (const Target& target : unsure) losses.add(target, doubts[target.fact]);
    losses.report(inquiry.reporter);
  });
}

}  // namespace satchel::analysis
