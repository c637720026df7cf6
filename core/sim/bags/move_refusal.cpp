#include <fmt/format.h>

#include "base/text/text.h"
#include "sim/bags/carrying.h"
#include "sim/bags/move_plan.h"
#include "sim/bags/payment.h"
#include "sim/world/labels.h"

// Puts into words why a planned move cannot happen.
namespace satchel::sim {
namespace {

std::string why_no_room(const World& world, const Move& move, const Plan& plan) {
  const ItemDef& item = world[move.item];
  switch (plan.obstacle) {
    case Plan::Obstacle::category:
      return "it does not take that category";
    case Plan::Obstacle::inside_itself:
      return "a bag cannot go inside itself";
    case Plan::Obstacle::stack:
      return fmt::format("it holds {}, and the stack size is {}",
                         holding(world, plan.blocker, move.item), item.stack);
    case Plan::Obstacle::carry:
      return fmt::format("it may carry only {} of {}", counted(item.carry_limit, "kind"),
                         quote(item.category));
    case Plan::Obstacle::contents:
      return "what is inside would pass a stack size or a carry limit";
    case Plan::Obstacle::capacity:
      return fmt::format("its capacity is {}", world[plan.blocker].capacity);
    case Plan::Obstacle::limit:
      return fmt::format(
          "{} is at {} of {}, and each adds {}", quote(world.content().inventory().limit->property),
          load_of(world, plan.blocker).to_string(),
          limit_of(world, world[plan.blocker])->to_string(),
          unit_load(world, parts_of(world, move, plan.count + 1).back()).to_string());
    case Plan::Obstacle::balance:
      return "the balance would not fit 64 bits";
    default:
      return "no bag holds more than " + counted(Bag::kMaxEntries, "entry");
  }
}

ErrorCode code_for_no_room(Plan::Obstacle obstacle) {
  switch (obstacle) {
    case Plan::Obstacle::limit:
    case Plan::Obstacle::balance:
      return ErrorCode::over_limit;
    case Plan::Obstacle::category:
    case Plan::Obstacle::inside_itself:
      return ErrorCode::invalid;
    default:
      return ErrorCode::bag_full;
  }
}

}  // namespace

Error explain(const World& world, const Move& move, const Plan& plan) {
  if (plan.obstacle == Plan::Obstacle::cost) return cannot_afford(world, move.payment);
  if (plan.obstacle == Plan::Obstacle::income) return income_too_large(world, move.payment);
  const std::string item = quote(world[move.item].id);
  switch (plan.obstacle) {
    case Plan::Obstacle::not_owned:
      return {ErrorCode::not_owned,
              fmt::format("{} has {} of {}, not {}",
                          move.from.bag ? bag_label(world, move.from.bag) : "the pile", plan.count,
                          item, move.count)};
    case Plan::Obstacle::cursed:
      return {ErrorCode::cursed, item + " is cursed, and will not come off"};
    case Plan::Obstacle::not_empty:
      return {ErrorCode::blocked, item + " still holds items; empty it first"};
    default:
      return {code_for_no_room(plan.obstacle),
              fmt::format("{} has room for {} of {}, not {}: {}", bag_label(world, plan.blocker),
                          plan.count, item, move.count, why_no_room(world, move, plan))};
  }
}

}  // namespace satchel::sim
