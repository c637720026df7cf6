#include "sim/combat/damage.h"

#include "sim/bags/carrying.h"
#include "sim/combat/effects.h"
#include "sim/economy/loot.h"
#include "sim/space/ground.h"

namespace satchel::sim {
namespace {

// The status that only flammable objects can have.
constexpr std::string_view kBurning = "burning";

template <class Names>
bool lists(const Names& names, std::string_view name) {
  return std::ranges::find(names, name) != names.end();
}

std::size_t index_of(std::string_view status) {
  return std::ranges::find(kStatuses, status) - kStatuses.begin();
}

const Vitals& vitals_of(const World& world, DamageTarget target) {
  return target.actor ? world[target.actor].vitals : world[target.static_object].vitals;
}

Vitals& edit_vitals(World& world, DamageTarget target) {
  return target.actor ? world.edit(target.actor).vitals : world.edit(target.static_object).vitals;
}

bool is_defeated(const World& world, DamageTarget target) {
  if (target.actor) return !world[target.actor].is_alive();
  return !world[world[target.static_object].object].active;
}

void announce(World& world, DamageTarget target, Event event) {
  if (target.actor) {
    event.actor = world[target.actor].name;
  } else {
    event.object = world[world[target.static_object].object].id;
  }
  world.emit(event);
}

double resistance(const World& world, DamageTarget target, std::string_view kind) {
  if (!target.actor) return 1;
  if (is_shielded(world, target.actor)) return 0;
  std::optional<double> lowest;
  for (const Entry& entry : worn_by(world, target.actor)) {
    const Map<double>& resist = world[entry.item].resist;
    const auto found = resist.find(kind);
    if (found != resist.end()) lowest = std::min(lowest.value_or(found->second), found->second);
  }
  return lowest.value_or(1);
}

bool is_immune(const World& world, DamageTarget target, std::string_view status) {
  for (const auto& [other, rule] : world.rules().statuses) {
    if (lists(rule.ends, status) && has_status(vitals_of(world, target), other)) return true;
  }
  if (!target.actor) return status == kBurning && !world[target.static_object].parts->flammable;
  return std::ranges::any_of(worn_by(world, target.actor), [&](const Entry& entry) {
    return lists(world[entry.item].immune, status);
  });
}

void start_status(World& world, DamageTarget target, std::string_view name,
                  const StatusRule& rule) {
  for (const std::string& other : rule.ends) end_status(world, target, other);
  if (is_immune(world, target, name)) return;
  Vitals::Status& status = edit_vitals(world, target).statuses.at(index_of(name));
  if (status.ends == 0) {
    status.next_damage = rule.damage > 0 ? world.tick() + world.rules().tick_rate : kNever;
    announce(world, target, {.type = EventType::statusStarted, .name = name});
  }
  status.ends = world.tick() + std::max<Tick>(1, world.content().ticks(rule.seconds));
  set_status_alarms(world, target);
  if (target.actor) refresh_stats(world, target.actor);
}

void defeat(World& world, DamageTarget target) {
  for (const std::string_view status : kStatuses) end_status(world, target, status);
  announce(world, target, {.type = EventType::defeated});
  if (target.actor) return refresh_stats(world, target.actor);
  const StaticObject& static_object = world[target.static_object];
  const Vec3 position = world[static_object.object].position;
  spill(world, static_object.object);
  if (const auto& loot = static_object.parts->loot) {
    drop_loot(world, world.content().project().get<LootTable>(*loot, {}), position);
  }
}

void set_armor(World& world, ActorHandle actor, double points) {
  if (points == world[actor].armor) return;
  world.edit(actor).armor = points;
  announce(world, {actor}, {.type = EventType::armorChanged, .points = points});
}

double lose_health(World& world, DamageTarget target, std::string_view kind, double amount) {
  if (target.actor) {
    const double armor = world[target.actor].armor;
    const double absorbed = std::min(amount * world.rules().armor.absorbs, armor);
    set_armor(world, target.actor, armor - absorbed);
    amount -= absorbed;
  }
  const double lost = std::min(amount, vitals_of(world, target).health);
  if (lost == 0) return 0;
  double& health = edit_vitals(world, target).health;
  health -= lost;
  announce(world, target, {.type = EventType::damaged, .points = lost, .name = kind});
  if (health == 0) defeat(world, target);
  return lost;
}

}  // namespace

bool can_be_hit(const StaticObject& static_object) {
  return static_object.parts->health || static_object.parts->flammable;
}

double hit(World& world, DamageTarget target, std::string_view kind, double amount) {
  const double factor = resistance(world, target, kind);
  if (factor == 0 || is_defeated(world, target)) return 0;
  // An event keeps a view of this text, so use the copy that lasts for ever.
  kind = *std::ranges::find(kDamageKinds, kind);
  const double lost = lose_health(world, target, kind, amount * factor);
  if (is_defeated(world, target)) return lost;
  for (const auto& [status, rule] : world.rules().statuses) {
    if (lists(rule.caused_by, kind)) start_status(world, target, status, rule);
  }
  return lost;
}

void heal(World& world, ActorHandle actor, double amount, double cap) {
  const double before = world[actor].vitals.health;
  const double after = std::min(before + amount, cap);
  if (after <= before) return;
  world.edit(actor).vitals.health = after;
  announce(world, {actor}, {.type = EventType::healed, .points = after - before});
  set_decay_alarm(world, actor);
}

void add_armor(World& world, ActorHandle actor, const Armor& armor) {
  const double before = world[actor].armor;
  const double plate = world.rules().armor.plate;
  const double plated =
      armor.plates > 0 ? (std::floor(before / plate) + static_cast<double>(armor.plates)) * plate
                       : before;
  set_armor(world, actor,
            std::max(before, std::min(plated + armor.points, world[actor].derived.max_armor)));
}

void decay_health(World& world, ActorHandle actor) {
  const double excess = world[actor].vitals.health - world[actor].derived.max_health;
  if (excess <= 0 || world.tick() % world.rules().tick_rate != 0) return;
  world.edit(actor).vitals.health -= std::min(excess, world.rules().player.decay);
  set_decay_alarm(world, actor);
}

void set_decay_alarm(World& world, ActorHandle actor) {
  if (world.rules().player.decay == 0 ||
      world[actor].vitals.health <= world[actor].derived.max_health)
    return;
  const Tick second = world.rules().tick_rate;
  world.set_alarm({(world.tick() / second + 1) * second, Alarm::For::actor, actor.index()});
}

bool has_status(const Vitals& vitals, std::string_view status) {
  return vitals.statuses.at(index_of(status)).ends != 0;
}

void end_status(World& world, DamageTarget target, std::string_view status) {
  if (!has_status(vitals_of(world, target), status)) return;
  edit_vitals(world, target).statuses.at(index_of(status)) = {};
  announce(world, target, {.type = EventType::statusEnded, .name = kStatuses.at(index_of(status))});
  if (target.actor) refresh_stats(world, target.actor);
}

void update_statuses(World& world, DamageTarget target) {
  for (const std::string_view name : kStatuses) {
    const Vitals::Status status = vitals_of(world, target).statuses.at(index_of(name));
    const auto rule = world.rules().statuses.find(name);
    if (status.next_damage <= world.tick() && rule != world.rules().statuses.end()) {
      const auto& caused_by = rule->second.caused_by;
      const std::string_view kind = caused_by.empty() ? kPhysical : caused_by.front();
      edit_vitals(world, target).statuses.at(index_of(name)).next_damage += world.rules().tick_rate;
      lose_health(world, target, kind, rule->second.damage * resistance(world, target, kind));
    }
    if (status.ends <= world.tick()) end_status(world, target, name);
  }
  set_status_alarms(world, target);
}

void set_status_alarms(World& world, DamageTarget target) {
  const auto what = target.actor ? Alarm::For::actor : Alarm::For::static_object;
  const std::size_t index = target.actor ? target.actor.index() : target.static_object.index();
  for (const Vitals::Status& status : vitals_of(world, target).statuses) {
    if (status.ends == 0) continue;
    world.set_alarm(
        {std::max(std::min(status.ends, status.next_damage), world.tick() + 1), what, index});
  }
}

Map<std::int64_t> statuses_of(const World& world, const Vitals& vitals) {
  Map<std::int64_t> left;
  for (const std::string_view status : kStatuses) {
    const Tick ends = vitals.statuses.at(index_of(status)).ends;
    if (ends != 0) left.emplace(status, ends - world.tick());
  }
  return left;
}

}  // namespace satchel::sim
