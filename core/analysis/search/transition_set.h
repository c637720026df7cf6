#pragma once

#include <deque>
#include <functional>

#include "analysis/search/budget.h"
#include "analysis/search/petri_net.h"

namespace satchel::analysis {

// A set of transitions that remembers the order in which they were added.
class TransitionSet {
 public:
  TransitionSet() = default;
  explicit TransitionSet(const PetriNet& net) : flags_(net.transitions()) {}

  bool has(TransitionHandle transition) const { return flags_[transition]; }
  void add(TransitionHandle transition) {
    if (flags_.set(transition)) order_.push_back(transition);
  }
  std::size_t size() const { return order_.size(); }
  TransitionHandle operator[](std::size_t index) const { return order_[index]; }
  auto begin() const { return order_.begin(); }
  auto end() const { return order_.end(); }
  const Flags<TransitionHandle>& flags() const { return flags_; }

 private:
  Flags<TransitionHandle> flags_;
  std::vector<TransitionHandle> order_;
};

// Returns the transitions of the net that pass the test.
inline TransitionSet transitions_where(const PetriNet& net,
                                       const std::function<bool(TransitionHandle)>& test) {
  TransitionSet transitions(net);
  for (std::size_t index = 0; index < net.transitions(); ++index) {
    if (test(TransitionHandle(index))) transitions.add(TransitionHandle(index));
  }
  return transitions;
}

// A worklist loop to a fixpoint. It offers each transition to `attempt`, which returns whether it
// fired it. The transitions that need what was produced are then offered again.
template <class Attempt>
void propagate(const PetriNet& net, const TransitionSet& transitions, Budget& budget,
               const Attempt& attempt) {
  std::deque<TransitionHandle> queue(transitions.begin(), transitions.end());
  Flags<TransitionHandle> queued = transitions.flags();
  const auto wake = [&](std::span<const TransitionHandle> waiting) {
    budget.spend(waiting.size());
    for (const TransitionHandle transition : waiting) {
      if (transitions.has(transition) && queued.set(transition)) queue.push_back(transition);
    }
  };
  for (budget.spend(transitions.size()); !queue.empty(); queue.pop_front()) {
    const TransitionHandle handle = queue.front();
    queued.reset(handle);
    if (!attempt(handle)) continue;
    if (net[handle].makes) wake(net.users_of(net[handle].makes));
    for (const Gain& gain : net[handle].gains) wake(net.users_of(gain.resource));
  }
}

}  // namespace satchel::analysis
