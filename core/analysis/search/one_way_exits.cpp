#include "analysis/search/one_way_exits.h"

#include "analysis/search/net_search.h"
#include "analysis/search/reduction.h"

namespace satchel::analysis {
namespace {

class OneWayExitSearch {
 public:
  OneWayExitSearch(const PetriNet& net, const TransitionSet& transitions, const Marking& start,
                   Fact goal, const TransitionSet& allowed, Budget& budget)
      : net_(net),
        transitions_(transitions),
        start_(start),
        goal_(goal),
        allowed_(allowed),
        budget_(budget),
        search_(net, transitions, budget) {}

  // Tries the exit with only what it takes to get there. This is cheap, and finds most such dead
  // ends.
  std::optional<FiringSequence> by_rushing(TransitionHandle travel) const {
    const TransitionSet sensible = among_all([&](TransitionHandle transition) {
      return net_[transition].sensible && allowed_.has(transition);
    });
    const Fact at_exit = net_[travel].conditions.front();
    const std::optional<FiringSequence> there =
        NetSearch(net_, sensible, budget_).sequence_to(start_, at_exit);
    if (!there) return std::nullopt;
    FiringSequence sequence = trimmed(net_, start_, *there, at_exit);
    sequence.push_back({travel});
    const std::optional<FiringSequence> rest =
        search_.dead_end(marking_after(net_, start_, sequence), goal_, allowed_);
    if (!rest) return std::nullopt;
    sequence.insert(sequence.end(), rest->begin(), rest->end());
    return sequence;
  }

  // Whether the exit is safe whatever the player brings through it. Few items are useful in more
  // than one zone, so there are far fewer loads to try than ways to have gathered them.
  bool is_harmless(TransitionHandle travel) const {
    const TransitionSet before =
        among_all([&](TransitionHandle transition) { return transition != travel; });
    const Marking richest = relaxation_of(net_, start_, before, budget_).best_case;
    if (!richest.enables(net_[travel])) return true;

    Marking arrival = net_.empty_marking();
    arrival.facts.set(net_[travel].conditions.front());
    arrival.fire(net_[travel]);
    Marking laden = arrival;
    for (std::size_t index = 0; index < net_.resources(); ++index) {
      if (!net_.is_zone(ResourceHandle(index)))
        laden.tokens[index] = std::min(richest.tokens[index], kUnlimited - 1);
    }
    const Slice slice =
        slice_of(net_, laden, transitions_, {&goal_, 1}, SearchMode::find_dead_end, budget_);
    std::vector<Gain> most;
    for (std::size_t index = 0; index < net_.resources(); ++index) {
      if (slice.wanted[index] > 0 && laden.tokens[index] > arrival.tokens[index])
        most.push_back({ResourceHandle(index), laden.tokens[index]});
    }
    return are_harmless(NetSearch(net_, slice.transitions, budget_), arrival, most);
  }

  // The full search, which is slow, for when the two shortcuts above settle nothing.
  std::optional<FiringSequence> in_any_way() const {
    return search_.dead_end(start_, goal_, allowed_, SearchMode::find_early_exit);
  }

 private:
  TransitionSet among_all(const std::function<bool(TransitionHandle)>& test) const {
    budget_.spend(net_.transitions());
    return transitions_where(net_, [&](TransitionHandle transition) {
      return transitions_.has(transition) && test(transition);
    });
  }

  // Tries each combination of amounts up to `most`, and returns whether none leads to a dead end.
  bool are_harmless(const NetSearch& search, Marking arrival, std::span<const Gain> most) const {
    if (most.empty()) return !search.dead_end(arrival, goal_, allowed_);
    for (std::int64_t count = 0;; count = count < kFewTimes ? count + 1 : most.front().count) {
      arrival.tokens[most.front().resource.index()] = count;
      if (!are_harmless(search, arrival, most.subspan(1))) return false;
      if (count == most.front().count) return true;
    }
  }

  const PetriNet& net_;
  const TransitionSet& transitions_;
  const Marking& start_;
  Fact goal_;
  const TransitionSet& allowed_;
  Budget& budget_;
  const NetSearch search_;
};

}  // namespace

std::optional<FiringSequence> dead_end_by_one_way_exit(const PetriNet& net,
                                                       const TransitionSet& transitions,
                                                       const Marking& start, Fact goal,
                                                       const TransitionSet& allowed,
                                                       Budget& budget) {
  const OneWayExitSearch exit_search(net, transitions, start, goal, allowed, budget);
  std::vector<TransitionHandle> travels;
  for (const TransitionHandle transition : transitions) {
    if (net[transition].kind == Transition::Kind::travel && allowed.has(transition))
      travels.push_back(transition);
  }
  for (const TransitionHandle travel : travels) {
    if (std::optional<FiringSequence> sequence = exit_search.by_rushing(travel)) return sequence;
  }
  if (std::ranges::all_of(travels,
                          [&](TransitionHandle travel) { return exit_search.is_harmless(travel); }))
    return std::nullopt;
  return exit_search.in_any_way();
}

}  // namespace satchel::analysis
