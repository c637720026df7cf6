#pragma once

#include "analysis/search/slice.h"

namespace satchel::analysis {

// A search for dead ends tries every number of repeats up to this one. Above it, the search tries
// only the least that is needed and the most that is possible.
inline constexpr std::int64_t kFewTimes = 8;

// The partial-order reduction, which keeps the number of branches from one marking small. It has
// two parts. A safe transition, which can disable no other, is fired at once with no branching.
// Among the rest, only one stubborn set is tried, so that independent transitions are tried in one
// order.
class Reduction {
 public:
  Reduction(const PetriNet& net, Marking& marking, const Slice& slice, SearchMode mode,
            Budget& budget);

  // Fires every safe transition and appends it to `sequence`. Returns whether there was any.
  bool fire_safe_transitions(FiringSequence& sequence);

  // The branches to try from a marking that has no safe transition left, the most promising first.
  std::vector<FiringSequence> branches() const;

 private:
  // What a transition takes of one resource, once its refunds are subtracted.
  struct Expense {
    std::int64_t cost = 0;
    // How much must be held for it to fire.
    std::int64_t in_hand = 0;
  };

  // Whether the transition is in the slice, can still fire, and suits the search mode.
  bool is_playable(TransitionHandle transition) const;
  Expense expense_of(const Transition& transition, const Need& need) const;
  bool is_ample(ResourceHandle resource) const;
  bool is_contested(const Need& need) const;
  // Whether a transition outside the player's current zone needs the resource.
  bool is_of_use_elsewhere(ResourceHandle resource) const;
  // How often the transition can fire now without ruling anything out; 0 if it is not safe.
  std::int64_t safe_times(TransitionHandle handle) const;

  std::optional<TransitionSet> stubborn_set_of(TransitionHandle seed) const;
  // The enabled transitions of the smallest stubborn set that is found.
  std::vector<TransitionHandle> worth_trying() const;
  std::int64_t times_to_cover_shortfall(const Transition& transition) const;
  std::vector<std::int64_t> counts_to_try(const Transition& transition) const;

  const PetriNet& net_;
  Marking& marking_;
  const Slice& slice_;
  SearchMode mode_;
  Budget& budget_;
  // Whether the player may take a one-way exit without an item that they need.
  bool may_leave_early_;
};

}  // namespace satchel::analysis
