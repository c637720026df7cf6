#include "analysis/search/reduction.h"

#include <iterator>
#include <utility>

#include "analysis/search/junk_purchases.h"

namespace satchel::analysis {

Reduction::Reduction(const PetriNet& net, Marking& marking, const Slice& slice, SearchMode mode,
                     Budget& budget)
    : net_(net),
      marking_(marking),
      slice_(slice),
      mode_(mode),
      budget_(budget),
      may_leave_early_(mode == SearchMode::find_early_exit &&
                       std::ranges::any_of(slice.transitions, [&](TransitionHandle transition) {
                         return net[transition].kind == Transition::Kind::travel;
                       })) {}

bool Reduction::is_playable(TransitionHandle transition) const {
  return slice_.transitions.has(transition) && !marking_.is_exhausted(net_[transition]) &&
         (mode_ == SearchMode::reach_goal || net_[transition].sensible);
}

Reduction::Expense Reduction::expense_of(const Transition& transition, const Need& need) const {
  if (transition.repeatable) return {need.spent > 0 ? kUnlimited : 0, need.count};
  Expense expense{need.spent, need.count};
  for (const PetriNet::Refund& refund : net_.refunds_of(transition.makes)) {
    if (refund.gain.resource != need.resource || !is_playable(refund.from)) continue;
    expense.cost -= refund.gain.count;
    if (refund.comes_first) expense.in_hand -= refund.gain.count;
  }
  // A play that ends in a dead end never pays for a door that wins the game.
  if (mode_ != SearchMode::reach_goal && net_.is_decisive(transition.makes)) expense.cost = 0;
  return expense;
}

// Whether there is enough of the resource for each transition that needs it, even if all the others
// fire first.
bool Reduction::is_ample(ResourceHandle resource) const {
  if (marking_[resource] == kUnlimited) return true;
  budget_.spend(net_.users_of(resource).size());
  bool is_spent = false;
  std::int64_t costs = 0;
  std::int64_t reserve = 0;
  // A door has a transition for each side. They are adjacent in this list, and only one is paid
  // for.
  Fact last;
  for (const TransitionHandle user : net_.users_of(resource)) {
    if (!is_playable(user)) continue;
    const Transition& transition = net_[user];
    const Need& need = need_of(transition, resource);
    const auto [cost, in_hand] = expense_of(transition, need);
    if (transition.repeatable || transition.makes != last) costs = capped_sum(costs, cost);
    if (!transition.repeatable) last = transition.makes;
    reserve = std::max(reserve, in_hand - cost);
    is_spent = is_spent || need.spent > 0;
  }
  return !is_spent || marking_[resource] >= capped_sum(costs, reserve);
}

// Whether firing the transition with this need can disable another, or be disabled by another.
bool Reduction::is_contested(const Need& need) const {
  // Leaving a zone too early has a search of its own, in one_way_exits.cpp.
  if (need.spent == 0 && net_.is_zone(need.resource)) return false;
  if (mode_ == SearchMode::reach_goal && need.spent == 0) return false;
  return !is_ample(need.resource);
}

bool Reduction::is_of_use_elsewhere(ResourceHandle resource) const {
  if (net_.is_zone(resource)) return false;
  budget_.spend(net_.users_of(resource).size());
  const auto is_here = [&](const Need& need) {
    return net_.is_zone(need.resource) && marking_[need.resource] > 0;
  };
  return std::ranges::any_of(net_.users_of(resource), [&](TransitionHandle user) {
    return slice_.transitions.has(user) && std::ranges::none_of(net_[user].needs, is_here);
  });
}

std::int64_t Reduction::safe_times(TransitionHandle handle) const {
  const Transition& transition = net_[handle];
  if (!is_playable(handle) || !marking_.has_inputs_for(transition)) return 0;
  const auto travels = [&](const auto& amount) { return is_of_use_elsewhere(amount.resource); };
  if (may_leave_early_ && (std::ranges::any_of(transition.needs, travels) ||
                           std::ranges::any_of(transition.gains, travels)))
    return 0;
  const auto is_rival = [&](TransitionHandle user) {
    return user != handle && slice_.transitions.has(user) && !marking_.is_exhausted(net_[user]);
  };
  for (const Need& need : transition.needs) {
    if (is_contested(need) && std::ranges::any_of(net_.users_of(need.resource), is_rival)) return 0;
  }
  if (!transition.repeatable) return 1;
  const std::int64_t times = marking_.most_times(transition);
  const auto is_limited = [&](const Gain& gain) { return marking_[gain.resource] != kUnlimited; };
  return times != kUnlimited || std::ranges::any_of(transition.gains, is_limited) ? times : 0;
}

bool Reduction::fire_safe_transitions(FiringSequence& sequence) {
  // Each transition fires at most once here. The slice is not updated in between, so two that undo
  // each other would otherwise go on for ever.
  Flags<TransitionHandle> made(net_.transitions());
  const std::size_t before = sequence.size();
  propagate(net_, slice_.transitions, budget_, [&](TransitionHandle transition) {
    const std::int64_t times = made[transition] ? 0 : safe_times(transition);
    if (times == 0) return false;
    made.set(transition);
    marking_.fire(net_[transition], times);
    sequence.push_back({transition, times});
    return true;
  });
  return sequence.size() > before;
}

// Returns a stubborn set that contains `seed`. No transition outside the set can enable or disable
// one inside, so trying only these first loses no outcome. Returns nothing if the set would hold a
// repeatable transition, because a cycle could then put the others off for ever.
std::optional<TransitionSet> Reduction::stubborn_set_of(TransitionHandle seed) const {
  TransitionSet set(net_);
  const auto add_all = [&](std::span<const TransitionHandle> transitions) {
    budget_.spend(transitions.size());
    for (const TransitionHandle transition : transitions) {
      if (is_playable(transition)) set.add(transition);
    }
  };
  const auto is_lacking = [&](const Need& need) { return marking_[need.resource] < need.count; };
  set.add(seed);
  for (std::size_t next = 0; next < set.size();) {
    const Transition& transition = net_[set[next++]];
    if (transition.repeatable) return std::nullopt;
    const auto awaited =
        std::ranges::find_if(transition.conditions, [&](Fact fact) { return !marking_[fact]; });
    const auto lacking = std::ranges::find_if(transition.needs, is_lacking);
    if (awaited != transition.conditions.end()) {
      add_all(net_.producers_of(*awaited));
    } else if (lacking != transition.needs.end()) {
      add_all(net_.producers_of(lacking->resource));
    } else {
      for (const Need& need : transition.needs) {
        if (is_contested(need)) add_all(net_.users_of(need.resource));
      }
    }
  }
  return set;
}

std::vector<TransitionHandle> Reduction::worth_trying() const {
  const auto allowed_among = [&](const TransitionSet& transitions) {
    std::vector<TransitionHandle> allowed;
    std::ranges::copy_if(transitions, std::back_inserter(allowed),
                         [&](TransitionHandle transition) {
                           return is_playable(transition) && marking_.enables(net_[transition]);
                         });
    return allowed;
  };
  std::vector<TransitionHandle> fewest = allowed_among(slice_.transitions);
  if (may_leave_early_) return fewest;
  Flags<TransitionHandle> covered(net_.transitions());
  for (const TransitionHandle seed : std::vector(fewest)) {
    const std::optional<TransitionSet> set = covered[seed] ? std::nullopt : stubborn_set_of(seed);
    if (!set) continue;
    covered |= set->flags();
    if (std::vector<TransitionHandle> some = allowed_among(*set); some.size() < fewest.size())
      fewest = std::move(some);
  }
  return fewest;
}

std::int64_t Reduction::times_to_cover_shortfall(const Transition& transition) const {
  std::int64_t times = transition.makes && slice_.facts[transition.makes] ? 1 : 0;
  for (const Gain& gain : transition.gains) {
    const std::int64_t shortfall = slice_.wanted[gain.resource.index()] - marking_[gain.resource];
    times = std::max(times, lots_for(shortfall, gain.count));
  }
  return times;
}

// How many times in a row to try firing a transition. A search for a goal can put off any trade
// until it is short of what the trade gives, unless the player may leave the shop behind.
std::vector<std::int64_t> Reduction::counts_to_try(const Transition& transition) const {
  if (!transition.repeatable) return {1};
  const std::int64_t most = marking_.most_times(transition);
  const std::int64_t needed = std::min(most, times_to_cover_shortfall(transition));
  const auto may_be_left = [&](const Need& need) {
    return net_.is_zone(need.resource) && !is_ample(need.resource);
  };
  std::vector<std::int64_t> counts;
  if (mode_ != SearchMode::reach_goal) {
    counts = {most <= kFewTimes ? 1 : needed, most};
  } else if (needed > 0 || std::ranges::any_of(transition.needs, may_be_left)) {
    counts = {needed, 1};
  }
  std::erase(counts, 0);
  counts.erase(std::unique(counts.begin(), counts.end()), counts.end());
  return counts;
}

std::vector<FiringSequence> Reduction::branches() const {
  std::vector<FiringSequence> branches;
  std::vector<TransitionHandle> junk;
  for (const TransitionHandle transition : worth_trying()) {
    if (net_[transition].loss) {
      junk.push_back(transition);
      continue;
    }
    for (const std::int64_t times : counts_to_try(net_[transition]))
      branches.push_back({{transition, times}});
  }
  if (FiringSequence purchases = worst_junk_purchases(net_, marking_, junk, budget_);
      !purchases.empty())
    branches.push_back(std::move(purchases));
  if (mode_ == SearchMode::reach_goal) return branches;

  // A choice that is far from the goal and gives nothing back is the likeliest mistake, so it goes
  // first.
  std::stable_partition(branches.begin(), branches.end(), [&](const FiringSequence& branch) {
    const Transition& transition = net_[branch.front().transition];
    return std::ranges::none_of(
        transition.needs, [&](const Need& need) { return expense_of(transition, need).cost > 0; });
  });
  std::ranges::reverse(branches);
  return branches;
}

}  // namespace satchel::analysis
