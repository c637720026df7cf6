#include "analysis/model/capacity_probe.h"

#include <fmt/format.h>

#include "analysis/wording.h"
#include "sim/bags/moves.h"
#include "sim/world/setup.h"

namespace satchel::analysis {

CapacityProbe::CapacityProbe(const Project& project) : world_(project, nullptr) {
  world_.begin(0);
  bag_ = world_[add_actor(world_, sim::kPlayerName)].bag;
  world_.commit();
}

sim::Move CapacityProbe::giving(std::string_view item, std::int64_t count) {
  return {.item = world_.content().item(item),
          .count = count,
          .cause = sim::Cause::give,
          .to = {bag_},
          .fit = sim::Fit::what_fits};
}

CapacityProbe::LoadFit CapacityProbe::try_load(const Map<std::int64_t>& load) {
  LoadFit fit = LoadFit::fits;
  std::size_t left = load.size();
  for (const auto& [item, count] : load) {
    const sim::Move move = giving(item, count);
    if (const sim::Plan plan = plan_move(world_, move); plan.count < count) {
      if (plan.obstacle != sim::Plan::Obstacle::capacity) {
        fit = LoadFit::never_fits;
      } else if (fit == LoadFit::fits) {
        fit = LoadFit::needs_more_slots;
      }
    } else if (--left > 0) {
      move_items(world_, move);
    }
  }
  world_.rollback();
  return fit;
}

std::int64_t CapacityProbe::room_for(std::string_view item, std::int64_t count) {
  return plan_move(world_, giving(item, count)).count;
}

Reason CapacityProbe::why_not(std::string_view item, std::int64_t count) {
  const sim::Move move = giving(item, count);
  const sim::ItemDef& tried = world_[move.item];
  const sim::Plan plan = plan_move(world_, move);
  Reason reason{.consequence = plan.count == 0
                                   ? "it cannot be carried"
                                   : fmt::format("a pile of {} cannot be taken whole", count),
                .item = tried.id};
  if (plan.obstacle != sim::Plan::Obstacle::limit) {
    reason.cause = fmt::format("a bag holds at most {} of {}", plan.count, bare(item));
    return reason;
  }
  const Limit& limit = *world_.content().inventory().limit;
  const std::string has =
      limit.property == "weight" ? "weighs" : fmt::format("has a {} of", bare(limit.property));
  reason.cause = fmt::format("{} {} {} and the limit is {}", bare(item), has,
                             tried.load.to_string(), limit.max.to_string());
  return reason;
}

}  // namespace satchel::analysis
