#pragma once

#include "analysis/model/capacity_probe.h"
#include "analysis/model/content_summary.h"

namespace satchel::analysis {

// Makes the repeatable transitions for buying, selling, crafting and scrapping, at the prices that
// the player of a world would get now. A trade that is impossible, or that does not fit in an empty
// bag, gets no transition.
class Trades {
 public:
  Trades(const sim::World& world, const ContentSummary& summary, CapacityProbe& capacity_probe,
         PetriNet& net)
      : world_(world), summary_(summary), capacity_probe_(capacity_probe), net_(net) {}

  const sim::ItemDef& item(std::string_view id) const { return world_[world_.content().item(id)]; }
  ResourceHandle resource(std::string_view id) { return net_.resource(Resource::of(item(id))); }

  // The ids of what a shop sells.
  static std::set<std::string> goods_of(const Shop& shop);
  // What a shop pays for one.
  std::int64_t worth(std::string_view id) const;
  // The items with a source that are of the right kind for an ingredient.
  std::vector<std::string> candidates_for(const Ingredient& test) const;
  // Returns whether the load can be carried. If that depends on a pouch, it gives the transition a
  // doubt.
  bool admit(const Map<std::int64_t>& load, Transition& transition);

  std::optional<Transition> purchase(sim::ObjectHandle shop, std::string_view id);
  std::optional<Transition> sale(std::string_view id);
  std::vector<Transition> scrappings(std::string_view id);
  // Returns a transition for each way of choosing one item for each ingredient, up to a limit.
  std::vector<Transition> craftings(const Recipe& recipe);
  // Whether `craftings` leaves out a way to make the recipe, such as from mixed kinds or upgraded
  // units.
  bool has_other_ways(const Recipe& recipe) const;

 private:
  bool passes_when_new(const Ingredient& test, std::string_view id) const;
  std::optional<Transition> crafting(const Recipe& recipe, const Map<std::int64_t>& inputs);

  const sim::World& world_;
  const ContentSummary& summary_;
  CapacityProbe& capacity_probe_;
  PetriNet& net_;
};

}  // namespace satchel::analysis
