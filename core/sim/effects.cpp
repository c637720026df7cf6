#include "sim/effects.h"

namespace satchel::sim {
namespace {

// Keeps every stat a finite number, however many factors pile up.
constexpr double kMaxStat = 1e15;

void multiply(Map<double>& stats, const Map<double>& factors) {
  for (const auto& [stat, factor] : factors) {
    stats[stat] = std::clamp(stats[stat] * factor, -kMaxStat, kMaxStat);
  }
}

}  // namespace

Map<double> stats_of(const World& world, ActorHandle actor) {
  const Actor& self = world[actor];
  Map<double> stats = world.rules().player.stats;
  for (const auto& [stat, value] : self.base_stats) stats[stat] = value;
  for (const Entry& entry : world.bag_of(actor).worn()) {
    for (const auto& [stat, bonus] : world[entry.item].bonus) stats[stat] += bonus;
  }
  for (const TimedItem& buff : self.buffs) multiply(stats, world[buff.item].buff->multiply);
  for (std::size_t status = 0; status < kStatuses.size(); ++status) {
    if (self.vitals.statuses.at(status).ends == 0) continue;
    const auto rule = world.rules().statuses.find(kStatuses.at(status));
    if (rule != world.rules().statuses.end()) multiply(stats, rule->second.multiply);
  }
  return stats;
}

void set_base_stat(World& world, ActorHandle actor, const std::string& stat, double value) {
  world.edit(actor).base_stats[stat] = value;
  refresh_speed(world, actor);
}

void refresh_speed(World& world, ActorHandle actor) {
  const double speed = world[actor].is_alive() ? stats_of(world, actor)["move_speed"] : 0;
  world.edit(actor).step = world.content().per_tick(std::max(speed, 0.0));
}

void start_buff(World& world, ActorHandle actor, ItemHandle item) {
  const Tick ends =
      world.tick() + std::max<Tick>(1, world.content().ticks(world[item].buff->seconds));
  std::vector<TimedItem>& buffs = world.edit(actor).buffs;
  std::erase_if(buffs, [&](const TimedItem& buff) { return buff.item == item; });
  buffs.push_back({item, ends});
  world.set_alarm({ends, Alarm::For::actor, actor.index()});
  world.emit({.type = EventType::buffStarted, .actor = world[actor].name, .item = world[item].id});
  refresh_speed(world, actor);
}

void end_buffs(World& world, ActorHandle actor, Tick tick) {
  const auto is_over = [&](const TimedItem& buff) { return buff.ends <= tick; };
  if (std::ranges::none_of(world[actor].buffs, is_over)) return;
  for (const TimedItem& buff : world[actor].buffs) {
    if (!is_over(buff)) continue;
    world.emit(
        {.type = EventType::buffEnded, .actor = world[actor].name, .item = world[buff.item].id});
  }
  std::erase_if(world.edit(actor).buffs, is_over);
  refresh_speed(world, actor);
}

bool is_shielded(const World& world, ActorHandle actor) {
  return std::ranges::any_of(world[actor].buffs,
                             [&](const TimedItem& buff) { return world[buff.item].buff->shield; });
}

}  // namespace satchel::sim
