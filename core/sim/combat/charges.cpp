#include "sim/combat/charges.h"

#include <fmt/format.h>

#include "base/text/text.h"
#include "sim/bags/carrying.h"
#include "sim/combat/effects.h"

namespace satchel::sim {
namespace {

// An item gains more experience when its user's level is ahead of its own, and much less when the
// user is behind. These factors apply once for each level of difference.
constexpr double kGrowthAhead = 1.1;
constexpr double kGrowthBehind = 0.75;

double seconds_for_a_charge(const World& world, const Entry& entry) {
  const Recharge& recharge = *world[entry.item].charges->recharge;
  const ItemHandle pouch = world[entry.bag].pouch;
  const double falloff =
      pouch ? world[pouch].bag->recharge_falloff.value_or(recharge.falloff) : recharge.falloff;
  const std::int64_t missing = missing_charges(world, entry);
  return recharge.seconds + recharge.extra * power(falloff, missing) -
         recharge.per_missing * static_cast<double>(missing);
}

void grow(World& world, ActorHandle actor, const Entry& entry) {
  const Growth& growth = *world[entry.item].growth;
  Instance& instance = world.edit(entry.bag).instance_of(entry);
  if (instance.level >= growth.cap) return;
  const Map<double> stats = stats_of(world, actor);
  const double user_level =
      stats.contains("level") ? std::clamp(stats.at("level"), 0.0, kMaxLevel) : 1;
  const std::int64_t lead = std::llround(user_level) - (1 + 2 * std::int64_t{instance.level});
  const double gain =
      growth.experience * (lead >= 0 ? power(kGrowthAhead, lead) : power(kGrowthBehind, -lead));
  std::int64_t experience = instance.experience + std::llround(std::min(gain, kMaxCount));
  while (instance.level < growth.cap &&
         experience >= growth.per_level * (std::max(instance.level, 0) + 1)) {
    experience -= growth.per_level * (std::max(instance.level, 0) + 1);
    ++instance.level;
    world.emit({.type = EventType::levelChanged,
                .actor = world[actor].name,
                .item = world[entry.item].id,
                .index = instance.level});
  }
  instance.experience = instance.level < growth.cap ? static_cast<std::int32_t>(experience) : 0;
}

}  // namespace

std::int64_t missing_charges(const World& world, const Entry& entry) {
  const std::optional<Charges>& charges = world[entry.item].charges;
  return charges ? std::max<std::int64_t>(
                       charges->max_at(entry.instance.level) - entry.instance.charges, 0)
                 : 0;
}

void add_charges(World& world, const Entry& entry, std::int64_t charges) {
  Instance& instance = world.edit(entry.bag).instance_of(entry);
  const std::optional<Charges>& limits = world[entry.item].charges;
  if (!limits) return;
  const std::int64_t most = limits->max_at(instance.level);
  instance.charges = static_cast<std::int32_t>(std::min(instance.charges + charges, most));
  if (instance.charges == most) instance.charge_progress = 0;
}

void require_charge(const World& world, const Entry& entry) {
  if (world[entry.item].charges && entry.instance.charges == 0) {
    throw Error(ErrorCode::no_effect,
                fmt::format("{} has no charges left", quote(world[entry.item].id)));
  }
}

void spend_charge(World& world, ActorHandle actor, const Entry& entry) {
  const ItemDef& item = world[entry.item];
  if (item.charges) add_charges(world, entry, -1);
  if (item.growth) grow(world, actor, entry);
  if (item.charges || item.growth) refresh_stats(world, actor);
}

bool is_recharging(const World& world, const Entry& entry) {
  return missing_charges(world, entry) > 0 && world[entry.item].charges->recharge &&
         !entry.instance.cursed;
}

void recharge(World& world, ActorHandle actor) {
  const double rate = world[actor].derived.recharge;
  if (rate == 0) return;
  bool any_left = false;
  for (const Entry& entry : entries_in(world, world[actor].bag, [&](const Entry& held) {
         return is_recharging(world, held);
       })) {
    const double ticks =
        seconds_for_a_charge(world, entry) * static_cast<double>(world.rules().tick_rate);
    double& progress = world.edit(entry.bag).instance_of(entry).charge_progress;
    progress += rate / std::max(ticks, 1.0);
    const double gained = std::min(std::floor(progress + kTolerance), kMaxCount);
    any_left = any_left || gained < static_cast<double>(missing_charges(world, entry));
    if (gained == 0) continue;
    progress = std::max(progress - gained, 0.0);
    add_charges(world, entry, static_cast<std::int64_t>(gained));
    world.emit({.type = EventType::chargeGained,
                .actor = world[actor].name,
                .item = world[entry.item].id,
                .count = world.edit(entry.bag).instance_of(entry).charges});
  }
  if (!any_left) refresh_stats(world, actor);
}

}  // namespace satchel::sim
