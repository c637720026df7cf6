#include "analysis/model/game_model.h"

#include "analysis/model/model_builder.h"
#include "analysis/search/net_search.h"
#include "analysis/search/refunds.h"

namespace satchel::analysis {

GameModel::GameModel(const World& world, sim::SceneHandle home, const ProjectIndex& project_index,
                     Budget& budget) {
  ModelBuilder builder(world, project_index, *this);
  builder.add_regions();
  builder.add_gates();
  builder.add_exits(home);
  builder.add_recipes();
  builder.add_shops();
  builder.add_pickups();
  builder.add_containers();
  builder.add_loot();
  builder.add_doubts();
  builder.add_sales();
  builder.add_start();
  certain = transitions_where(
      net, [&](TransitionHandle transition) { return net[transition].doubt.empty(); });
  optimistic = transitions_where(net, [](TransitionHandle /*transition*/) { return true; });
  find_refunds(net, start, certain, won, budget);
}

}  // namespace satchel::analysis
