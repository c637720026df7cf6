#include "analysis/search/petri_net.h"

#include <algorithm>

namespace satchel::analysis {
namespace {

// Leaves one need and one gain for each resource, and nothing that is both spent and gained. A tool
// that a recipe gives back then only has to be held.
void merge_arcs(Transition& transition) {
  std::map<ResourceHandle, std::int64_t> gains;
  for (const Gain& gain : transition.gains)
    gains[gain.resource] = capped_sum(gains[gain.resource], gain.count);
  std::map<ResourceHandle, Need> needs;
  for (const Need& need : transition.needs) {
    Need& total = needs.try_emplace(need.resource, Need{need.resource, 0}).first->second;
    total.count = capped_sum(total.count, need.count);
    total.spent = capped_sum(total.spent, need.spent);
  }
  transition.needs.clear();
  for (auto [resource, need] : needs) {
    const std::int64_t returned = std::min(need.spent, gains[resource]);
    need.spent -= returned;
    gains[resource] -= returned;
    if (need.count > 0) transition.needs.push_back(need);
  }
  transition.gains.clear();
  for (const auto& [resource, count] : gains) {
    if (count > 0) transition.gains.push_back({resource, count});
  }
}

// Works backwards along a firing sequence, keeping count of what the later firings depend on.
class Trimmer {
 public:
  explicit Trimmer(const PetriNet& net) : facts_(net.facts()), demand_(net.resources()) {}

  void require(Fact fact) { facts_.set(fact); }

  // `held` has the tokens of each resource that the transition gains, just before it fires.
  std::int64_t times_needed(const Transition& transition, bool was_first_to_make,
                            std::span<const std::int64_t> held) const {
    std::int64_t times = was_first_to_make && facts_[transition.makes] ? 1 : 0;
    for (std::size_t index = 0; index < transition.gains.size(); ++index) {
      const Gain& gain = transition.gains[index];
      times = std::max(times, lots_for(demand_[gain.resource.index()] - held[index], gain.count));
    }
    return times;
  }

  void keep(const Transition& transition, std::int64_t times) {
    for (const Fact fact : transition.conditions) require(fact);
    for (const Gain& gain : transition.gains) {
      std::int64_t& demand = demand_[gain.resource.index()];
      demand -= std::min(demand, capped_product(gain.count, times));
    }
    for (const Need& need : transition.needs) {
      std::int64_t& demand = demand_[need.resource.index()];
      demand =
          capped_sum(std::max(demand, need.count - need.spent), capped_product(need.spent, times));
    }
  }

 private:
  Flags<Fact> facts_;
  std::vector<std::int64_t> demand_;
};

}  // namespace

std::int64_t capped_sum(std::int64_t left, std::int64_t right) {
  return left > kUnlimited - right ? kUnlimited : left + right;
}

std::int64_t capped_product(std::int64_t left, std::int64_t right) {
  return right != 0 && left > kUnlimited / right ? kUnlimited : left * right;
}

std::int64_t lots_for(std::int64_t total, std::int64_t each) {
  return total > 0 ? (total - 1) / each + 1 : 0;
}

bool Transition::spends() const {
  return std::ranges::any_of(needs, [](const Need& need) { return need.spent > 0; });
}

bool Marking::has_inputs_for(const Transition& transition) const {
  return std::ranges::all_of(transition.conditions, [&](Fact fact) { return facts[fact]; }) &&
         std::ranges::all_of(transition.needs, [&](const Need& need) {
           return (*this)[need.resource] >= need.count;
         });
}

std::int64_t Marking::most_times(const Transition& transition) const {
  std::int64_t times = kUnlimited;
  for (const Need& need : transition.needs) {
    const std::int64_t held = (*this)[need.resource];
    if (need.spent > 0 && held != kUnlimited)
      times = std::min(times, (held - need.count) / need.spent + 1);
  }
  return times;
}

void Marking::fire(const Transition& transition, std::int64_t times) {
  for (const Need& need : transition.needs) {
    std::int64_t& held = tokens[need.resource.index()];
    if (held != kUnlimited) held -= std::min(held, capped_product(need.spent, times));
  }
  for (const Gain& gain : transition.gains) {
    std::int64_t& held = tokens[gain.resource.index()];
    held = capped_sum(held, capped_product(gain.count, times));
  }
  if (transition.makes) facts.set(transition.makes);
}

Fact PetriNet::add_fact() {
  facts_.emplace_back();
  return Fact(facts_.size() - 1);
}

ResourceHandle PetriNet::resource(const Resource& named) {
  const auto [found, is_new] = handles_.try_emplace(named, resources_.size());
  if (is_new) resources_.push_back({named});
  return found->second;
}

ResourceHandle PetriNet::find(const Resource& named) const {
  const auto found = handles_.find(named);
  return found == handles_.end() ? ResourceHandle() : found->second;
}

TransitionHandle PetriNet::add(Transition transition) {
  const TransitionHandle added(transitions_.size());
  if (transition.needs.size() + transition.gains.size() > 1) merge_arcs(transition);
  if (!transition.repeatable && !transition.makes) transition.makes = add_fact();
  if (transition.makes) facts_[transition.makes.index()].producers.push_back(added);
  for (const Fact fact : transition.conditions) facts_[fact.index()].users.push_back(added);
  for (const Need& need : transition.needs)
    resources_[need.resource.index()].users.push_back(added);
  for (const Gain& gain : transition.gains)
    resources_[gain.resource.index()].producers.push_back(added);
  transitions_.push_back(std::move(transition));
  return added;
}

const Need& need_of(const Transition& transition, ResourceHandle resource) {
  return *std::ranges::find(transition.needs, resource, &Need::resource);
}

Marking marking_after(const PetriNet& net, Marking marking, std::span<const Firing> sequence) {
  for (const Firing& firing : sequence) marking.fire(net[firing.transition], firing.times);
  return marking;
}

FiringSequence trimmed(const PetriNet& net, const Marking& start, const FiringSequence& sequence,
                       Fact goal, const std::vector<bool>& kept) {
  std::vector<std::int64_t> held;
  std::vector<bool> was_first;
  Marking marking = start;
  for (const Firing& firing : sequence) {
    const Transition& transition = net[firing.transition];
    for (const Gain& gain : transition.gains) held.push_back(marking[gain.resource]);
    was_first.push_back(transition.makes && !marking[transition.makes]);
    marking.fire(transition, firing.times);
  }

  Trimmer trimmer(net);
  if (goal) trimmer.require(goal);
  FiringSequence least;
  for (std::size_t index = sequence.size(); index-- > 0;) {
    const Transition& transition = net[sequence[index].transition];
    const std::int64_t needed = trimmer.times_needed(transition, was_first[index],
                                                     std::span(held).last(transition.gains.size()));
    held.resize(held.size() - transition.gains.size());
    const bool is_kept = index < kept.size() && kept[index];
    const std::int64_t times =
        is_kept ? sequence[index].times : std::min(needed, sequence[index].times);
    if (times == 0) continue;
    trimmer.keep(transition, times);
    least.push_back({sequence[index].transition, times});
  }
  std::ranges::reverse(least);
  return least;
}

}  // namespace satchel::analysis
