#include "analysis/search/slice.h"

#include "base/reflect/packing.h"

namespace satchel::analysis {
namespace {

// Works back from the goals, adding the producers of whatever a transition in the slice needs. A
// search for dead ends also adds the sensible transitions that spend those resources.
class Slicer {
 public:
  Slicer(const PetriNet& net, const Marking& marking, const TransitionSet& possible,
         SearchMode mode)
      : net_(net),
        marking_(marking),
        possible_(possible),
        mode_(mode),
        slice_{TransitionSet(net), Flags<Fact>(net.facts()),
               std::vector<std::int64_t>(net.resources())} {}

  Slice trace(std::span<const Fact> goals) && {
    for (const Fact goal : goals) want(goal);
    for (std::size_t next = 0; next < slice_.transitions.size();) {
      const Transition& transition = net_[slice_.transitions[next++]];
      for (const Fact fact : transition.conditions) want(fact);
      for (const Need& need : transition.needs) want(need);
    }
    return std::move(slice_);
  }

 private:
  void admit(TransitionHandle transition) {
    const bool is_waste = mode_ == SearchMode::reach_goal && net_[transition].loss;
    if (possible_.has(transition) && !is_waste) slice_.transitions.add(transition);
  }

  void want(Fact fact) {
    if (marking_[fact] || !slice_.facts.set(fact)) return;
    for (const TransitionHandle producer : net_.producers_of(fact)) admit(producer);
  }

  void want(const Need& need) {
    std::int64_t& wanted = slice_.wanted[need.resource.index()];
    const bool is_new = wanted == 0;
    wanted = std::max(wanted, need.count);
    if (!is_new || marking_[need.resource] == kUnlimited) return;
    for (const TransitionHandle producer : net_.producers_of(need.resource)) admit(producer);
    if (mode_ == SearchMode::reach_goal) return;
    for (const TransitionHandle user : net_.users_of(need.resource)) {
      if (net_[user].sensible && need_of(net_[user], need.resource).spent > 0) admit(user);
    }
  }

  const PetriNet& net_;
  const Marking& marking_;
  const TransitionSet& possible_;
  SearchMode mode_;
  Slice slice_;
};

}  // namespace

Slice slice_of(const PetriNet& net, const Marking& marking, const TransitionSet& among,
               std::span<const Fact> goals, SearchMode mode, Budget& budget) {
  const TransitionSet possible = relaxation_of(net, marking, among, budget).transitions;
  budget.spend(possible.size() + net.resources() + marking.facts.words().size());
  return Slicer(net, marking, possible, mode).trace(goals);
}

Digest Slice::digest_of(const Marking& marking) const {
  Packer packer;
  for (const std::uint64_t word : transitions.flags().words()) packer.count(word);
  for (const std::uint64_t word : facts.words()) packer.count(word);
  for (std::size_t index = 0; index < wanted.size(); ++index) {
    if (wanted[index] > 0) packer.integer(marking.tokens[index]);
  }
  return Digest::of(packer.bytes());
}

}  // namespace satchel::analysis
