#include "sim/combat/effects.h"

#include "sim/bags/carrying.h"
#include "sim/combat/charges.h"
#include "sim/combat/damage.h"

namespace satchel::sim {
namespace {

// Keeps every stat a finite number, however many factors pile up.
constexpr double kMaxStat = 1e15;

void multiply(Map<double>& stats, const Map<double>& factors, std::int64_t times = 1) {
  for (const auto& [stat, factor] : factors) {
    stats[stat] =
        std::clamp(stats[stat] * std::min(power(factor, times), kMaxStat), -kMaxStat, kMaxStat);
  }
}

// Visits each worn item, and the item that it is enchanted with, at the level of what is worn.
template <class Visit>
void for_each_modifier(const World& world, std::span<const Entry> worn, const Visit& visit) {
  for (const Entry& entry : worn) {
    visit(world[entry.item], entry.instance.level);
    if (entry.instance.enchantment) visit(world[entry.instance.enchantment], entry.instance.level);
  }
}

}  // namespace

Map<double> stats_of(const World& world, ActorHandle actor) {
  const Actor& self = world[actor];
  Map<double> stats = world.rules().player.stats;
  for (const auto& [stat, value] : self.base_stats) stats[stat] = value;
  const std::vector<Entry> worn = worn_by(world, actor);
  for_each_modifier(world, worn, [&](const Item& item, std::int32_t level) {
    for (const auto& [stat, bonus] : item.bonus) stats[stat] += bonus;
    for (const auto& [stat, bonus] : item.bonus_per_level) stats[stat] += bonus * level;
  });
  for_each_modifier(world, worn, [&](const Item& item, std::int32_t level) {
    multiply(stats, item.multiply, level + 1);
  });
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
  refresh_stats(world, actor);
}

void refresh_stats(World& world, ActorHandle actor) {
  const Rules& rules = world.rules();
  Map<double> stats = stats_of(world, actor);
  Map<double> adjusted{{"player.health", rules.player.health},
                       {"armor.max", rules.armor.max},
                       {"shop.markup", rules.shop.markup}};
  bool recharging = false;
  for (const Entry& entry : entries_in(world, world[actor].bag, [&](const Entry& held) {
         return !world[held.item].adjusts.empty() || is_recharging(world, held);
       })) {
    for (const auto& [rule, change] : world[entry.item].adjusts)
      adjusted[rule] += change * (entry.instance.level + 1);
    recharging = recharging || is_recharging(world, entry);
  }
  const auto within = [&](const char* rule) { return std::clamp(adjusted[rule], 0.0, kMaxAmount); };
  const double speed = world[actor].is_alive() ? std::max(stats["move_speed"], 0.0) : 0;
  world.edit(actor).derived = {.step = world.content().per_tick(speed),
                               .recharge = recharging ? std::max(1 + stats["recharge"], 0.0) : 0,
                               .max_health = within("player.health"),
                               .max_armor = within("armor.max"),
                               .markup = within("shop.markup")};
  set_decay_alarm(world, actor);
}

void start_buff(World& world, ActorHandle actor, ItemHandle item) {
  const Tick ends =
      world.tick() + std::max<Tick>(1, world.content().ticks(world[item].buff->seconds));
  std::vector<TimedItem>& buffs = world.edit(actor).buffs;
  std::erase_if(buffs, [&](const TimedItem& buff) { return buff.item == item; });
  buffs.push_back({item, ends});
  world.set_alarm({ends, Alarm::For::actor, actor.index()});
  world.emit({.type = EventType::buffStarted, .actor = world[actor].name, .item = world[item].id});
  refresh_stats(world, actor);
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
  refresh_stats(world, actor);
}

bool is_shielded(const World& world, ActorHandle actor) {
  return std::ranges::any_of(world[actor].buffs,
                             [&](const TimedItem& buff) { return world[buff.item].buff->shield; });
}

}  // namespace satchel::sim
