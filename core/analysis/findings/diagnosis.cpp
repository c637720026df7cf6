#include "analysis/findings/diagnosis.h"

#include <fmt/format.h>

#include <iterator>

#include "analysis/search/net_search.h"
#include "analysis/wording.h"

namespace satchel::analysis {
namespace {

// Every fact but those of recipes, which can be costly to decide and which no other fact depends
// on.
std::vector<Fact> facts_of_the_level(const GameModel& model) {
  Flags<Fact> is_recipe(model.net.facts());
  for (const auto& recipe : model.recipes) is_recipe.set(recipe.second);
  std::vector<Fact> facts;
  for (std::size_t index = 0; index < model.net.facts(); ++index) {
    if (!is_recipe[Fact(index)]) facts.emplace_back(index);
  }
  return facts;
}

Reason about(const Resource& resource, std::string cause) {
  return {std::move(cause), {}, resource.kind == Resource::Kind::item ? resource.name : ""};
}

}  // namespace

Diagnosis::Diagnosis(const World& world, const GameModel& model, const TransitionSet& transitions,
                     Budget& budget)
    : world_(world),
      model_(model),
      net_(model.net),
      transitions_(transitions),
      reached_(
          NetSearch(net_, transitions, budget).reachable(model.start, facts_of_the_level(model))),
      blockers_(net_.facts()) {
  // Carries on from where play stops as if resources were free. Each fact that is reached this way
  // inherits the blocker of the fact before it.
  Flags<Fact> passed = reached_;
  propagate(net_, transitions, budget, [&](TransitionHandle handle) {
    const Transition& transition = net_[handle];
    if (!transition.makes ||
        !std::ranges::all_of(transition.conditions, [&](Fact fact) { return passed[fact]; }) ||
        !passed.set(transition.makes))
      return false;
    const auto awaited =
        std::ranges::find_if(transition.conditions, [&](Fact fact) { return !reached_[fact]; });
    blockers_[transition.makes.index()] =
        awaited == transition.conditions.end() ? handle : blocker_of(*awaited);
    return true;
  });
}

bool Diagnosis::is_at_hand(const Transition& transition) const {
  return std::ranges::all_of(transition.conditions, [&](Fact fact) { return reached_[fact]; });
}

bool Diagnosis::is_ever_had(ResourceHandle resource) const {
  return model_.start[resource] > 0 ||
         std::ranges::any_of(net_.producers_of(resource), [&](TransitionHandle producer) {
           return transitions_.has(producer) && is_at_hand(net_[producer]);
         });
}

ResourceHandle Diagnosis::key_to(TransitionHandle blocker) const {
  const std::vector<Need>& needs = net_[blocker].needs;
  const auto key =
      std::ranges::find_if(needs, [&](const Need& need) { return !net_.is_zone(need.resource); });
  return key == needs.end() ? ResourceHandle() : key->resource;
}

Reason Diagnosis::reason_for(TransitionHandle blocker) const {
  std::set<ResourceHandle> asked;
  if (const ResourceHandle key = key_to(blocker)) return shortage_of(key, asked);
  return {"no single playthrough can open every door on the way"};
}

Reason Diagnosis::shortage_of(ResourceHandle resource, std::set<ResourceHandle>& asked) const {
  const Resource& named = net_[resource];

  std::vector<TransitionHandle> producers;
  std::ranges::copy_if(net_.producers_of(resource), std::back_inserter(producers),
                       [&](TransitionHandle producer) { return transitions_.has(producer); });
  if (!asked.insert(resource).second) {
    // What an unmapped entity might give has no kind, and is not a source that a designer placed.
    const bool has_source = std::ranges::any_of(producers, [&](TransitionHandle producer) {
      return net_[producer].kind != Transition::Kind::none;
    });
    if (!has_source) return about(named, "nothing gives " + bare(named.name));
    return about(
        named, fmt::format("the player cannot get {} without already having it", bare(named.name)));
  }
  const auto at_hand = std::ranges::find_if(
      producers, [&](TransitionHandle producer) { return is_at_hand(net_[producer]); });
  if (at_hand != producers.end()) return shortage_for(net_[*at_hand], resource, asked);
  if (model_.start[resource] > 0) return about(named, "there is too little of " + bare(named.name));
  if (const auto heavy = model_.too_heavy.find(resource); heavy != model_.too_heavy.end())
    return heavy->second;
  if (producers.empty()) return about(named, "nothing gives " + bare(named.name));

  for (const TransitionHandle producer : producers) {
    for (const Fact fact : net_[producer].conditions) {
      const TransitionHandle blocker = blocker_of(fact);
      if (blocker && key_to(blocker)) return shortage_of(key_to(blocker), asked);
    }
  }
  return about(named, "no path leads to any source of " + bare(named.name));
}

Reason Diagnosis::shortage_for(const Transition& producer, ResourceHandle resource,
                               std::set<ResourceHandle>& asked) const {
  const Resource& named = net_[resource];
  if (producer.kind == Transition::Kind::buy) {
    return about(named, fmt::format("{} costs {} gold at {} and the player cannot afford enough",
                                    bare(named.name),
                                    need_of(producer, net_.find(Resource::balance(kGold))).count,
                                    label_of(world_, producer.object)));
  }
  if (producer.kind != Transition::Kind::craft)
    return about(named, "there is too little of " + bare(named.name));
  for (const Need& need : producer.needs) {
    if (!is_ever_had(need.resource)) return shortage_of(need.resource, asked);
  }
  return about(named, "there are too few ingredients to make enough of " + bare(named.name));
}

}  // namespace satchel::analysis
