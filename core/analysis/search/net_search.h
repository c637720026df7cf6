#pragma once

#include "analysis/search/slice.h"

namespace satchel::analysis {

// Depth-first searches of the markings that some of a net's transitions can reach. Each gives an
// exact answer or throws OutOfBudget; none guesses.
class NetSearch {
 public:
  NetSearch(const PetriNet& net, const TransitionSet& transitions, Budget& budget)
      : net_(net), transitions_(transitions), budget_(budget) {}

  // Returns a sequence that makes the goal true, if there is one. It includes needless firings,
  // which `trimmed` removes.
  std::optional<FiringSequence> sequence_to(const Marking& start, Fact goal) const;

  // Returns facts that some play makes true. The answer is complete only for the goals and for the
  // facts that they depend on.
  Flags<Fact> reachable(const Marking& start, std::span<const Fact> goals) const;

  // Returns a sequence of sensible transitions after which the goal cannot be made true. Where
  // there is a choice, it fires only the `allowed` transitions.
  std::optional<FiringSequence> dead_end(const Marking& start, Fact goal,
                                         const TransitionSet& allowed,
                                         SearchMode mode = SearchMode::find_dead_end) const;

  // Removes as much as it can from a sequence while that still leads to a dead end.
  FiringSequence shortened(const Marking& start, FiringSequence to_dead_end, Fact goal) const;

 private:
  const PetriNet& net_;
  const TransitionSet& transitions_;
  Budget& budget_;
};

}  // namespace satchel::analysis
