#include <fmt/format.h>

#include "analysis/findings/check_context.h"
#include "analysis/findings/diagnosis.h"
#include "analysis/replay/replayer.h"
#include "analysis/search/net_search.h"
#include "analysis/search/one_way_exits.h"
#include "analysis/wording.h"
#include "base/text/text.h"

namespace satchel::analysis {
namespace {

// Past this many, a level needs rethinking more than it needs a longer list.
constexpr std::size_t kMostDeadEnds = 5;
// Once the check has failed, the search for further dead ends gets this share of a budget.
constexpr std::int64_t kShareForMore = 20;

class DeadEnds {
 public:
  DeadEnds(CheckContext& context, const CheckedLevel& level)
      : context_(context), level_(level), model_(level.model), net_(model_.net) {}

  // Looks for a way to win, and plays it in the real game. Returns whether the content promises
  // one.
  bool play_through(Budget& budget) {
    const auto sequence =
        NetSearch(net_, model_.certain, budget).sequence_to(model_.start, model_.won);
    if (!sequence) return false;
    const FiringSequence least = trimmed(net_, model_.start, *sequence, model_.won);
    try {
      const Walker walker = played(
          least, context_.options.walkthroughs ? Walker::Gait::walking : Walker::Gait::teleporting);
      if (context_.options.walkthroughs)
        context_.reporter.add(Walkthrough{level_.scene, walker.witness()});
    } catch (const Error& error) {
      context_.reporter.add(
          {.rule = Rule::undecided,
           .severity = Severity::warning,
           .message =
               fmt::format("there seems to be a way to {}, but when it is played, {}",
                           label_of(world(), net_[least.back().transition].object), error.message),
           .objects = {world()[net_[least.back().transition].object].id},
           .topic = "walkthrough"});
    }
    return true;
  }

  void find_all(Budget& budget) {
    Budget spare(context_.options.budget * (1'000'000 / kShareForMore));
    try {
      for (std::size_t standing = 0; standing < kMostDeadEnds;) {
        const std::optional<FiringSequence> sequence = next(has_failed_ ? spare : budget);
        if (!sequence) return;
        if (report(*sequence, budget)) ++standing;
      }
    } catch (const OutOfBudget&) {
      if (!has_failed_) throw;
    }
  }

 private:
  const World& world() const { return level_.world(); }

  Walker played(const FiringSequence& sequence, Walker::Gait gait) const {
    Walker walker(context_.new_game(level_.scene), context_.region_map, gait);
    Replayer(walker, context_.region_map, net_).follow(model_.start, sequence);
    return walker;
  }

  bool is_known_mistake(TransitionHandle handle) const {
    const Transition& transition = net_[handle];
    return known_.contains({transition.kind, transition.object, transition.item});
  }

  std::optional<FiringSequence> next(Budget& budget) {
    const TransitionSet fresh = transitions_where(
        net_, [&](TransitionHandle transition) { return !is_known_mistake(transition); });
    const NetSearch search(net_, model_.certain, budget);
    std::optional<FiringSequence> sequence = search.dead_end(model_.start, model_.won, fresh);
    if (!sequence)
      sequence =
          dead_end_by_one_way_exit(net_, model_.certain, model_.start, model_.won, fresh, budget);
    if (!sequence) return std::nullopt;
    sequence = search.shortened(model_.start, std::move(*sequence), model_.won);
    const Transition& last = net_[sequence->back().transition];
    known_.emplace(last.kind, last.object, last.item);
    return sequence;
  }

  // Begins a finding. Its message tells the firings that spent something, and its lists name what
  // they involved.
  Finding finding_of(const FiringSequence& sequence) const {
    Finding finding{Rule::dead_end, Severity::error};
    std::vector<std::string> actions;
    std::set<std::int64_t> objects;
    std::set<std::string> items;
    std::set<std::string> recipes;
    for (const Firing& firing : sequence) {
      const Transition& transition = net_[firing.transition];
      if (!transition.spends()) continue;
      actions.push_back(describe_firing(world(), net_, firing, label_of));
      if (transition.object) objects.insert(world()[transition.object].id);
      if (transition.kind == Transition::Kind::craft) {
        recipes.insert(transition.item);
      } else if (!transition.item.empty()) {
        items.insert(transition.item);
      }
      for (const Need& need : transition.needs) {
        if (net_[need.resource].kind == Resource::Kind::item)
          items.insert(net_[need.resource].name);
      }
    }
    constexpr std::ptrdiff_t kLastTold = 3;
    if (const std::ptrdiff_t earlier = std::ssize(actions) - kLastTold; earlier > 1) {
      actions.erase(actions.begin() + 1, actions.begin() + earlier);
      actions.front() = counted(earlier, "other step");
    }
    finding.message = "after " + listed(std::move(actions));
    finding.objects.assign(objects.begin(), objects.end());
    finding.items.assign(items.begin(), items.end());
    finding.recipes.assign(recipes.begin(), recipes.end());
    return finding;
  }

  // Returns the first locked door on the way to winning, unless its key has nothing to do with what
  // was spent.
  static ObjectHandle door_in_the_way(const World& played, const GameModel& stuck,
                                      const std::vector<std::string>& spent, Budget& budget) {
    const TransitionHandle blocker =
        Diagnosis(played, stuck, stuck.optimistic, budget).blocker_of(stuck.won);
    if (!blocker || stuck.net[blocker].kind != Transition::Kind::clear) return {};
    const std::optional<Door>& door = parts_of(played, stuck.net[blocker].object).door;
    const bool is_to_blame =
        door && door->key && (spent.empty() || std::ranges::binary_search(spent, *door->key));
    return is_to_blame ? stuck.net[blocker].object : ObjectHandle();
  }

  // Plays the sequence, and reports a dead end only if a new model of the resulting game has no way
  // to win either. That guards against errors in the first model. Returns whether it added a
  // finding that is not waived.
  bool report(const FiringSequence& sequence, Budget& budget) {
    Finding finding = finding_of(sequence);
    std::optional<std::string> caveat;
    try {
      Walker walker = played(sequence, Walker::Gait::walking);
      const GameModel stuck(walker.world(), level_.home, context_.project_index(), budget);
      const Winnability winnability = Winnability::of(walker.world(), stuck, budget);
      if (winnability.is_sure) return false;
      if (!winnability.doubts.empty()) caveat = ", unless " + winnability.doubts.text;
      finding.message += ", no exit can be reached";
      walker.set_note("from here, nothing that the player can do leads to an exit");
      walker.expect_goods();
      ObjectHandle door;
      if (!caveat) door = door_in_the_way(walker.world(), stuck, finding.items, budget);
      if (door) {
        finding.message += fmt::format(": {} needs {}", label_of(world(), door),
                                       bare(*parts_of(world(), door).door->key));
        walker.fail_to_pass(door);
      }
      if (door != model_.endings.front()) walker.fail_to_pass(model_.endings.front());
      finding.witness = walker.witness();
    } catch (const Error& error) {
      caveat = ", there may be no way to an exit; but when that is played, " + error.message;
    }
    if (caveat) {
      finding.rule = Rule::undecided;
      finding.severity = Severity::warning;
      finding.message += *caveat;
    }
    const bool stands = context_.reporter.add(std::move(finding));
    if (stands && !caveat) has_failed_ = true;
    return stands;
  }

  CheckContext& context_;
  const CheckedLevel& level_;
  const GameModel& model_;
  const PetriNet& net_;
  // The last transition of each dead end found so far. Later searches avoid these.
  std::set<std::tuple<Transition::Kind, ObjectHandle, std::string>> known_;
  bool has_failed_ = false;
};

}  // namespace

void find_dead_ends(CheckContext& context, const CheckedLevel& level) {
  context.search("dead ends from scene " + quote(level.scene), [&](Budget& budget) {
    DeadEnds dead_ends(context, level);
    if (dead_ends.play_through(budget)) dead_ends.find_all(budget);
  });
}

}  // namespace satchel::analysis
