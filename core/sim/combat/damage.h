#pragma once

#include "sim/world/world.h"

// Health and statuses, which work the same for actors and for objects.
namespace satchel::sim {

// The kind of damage that a thrown weapon deals, and a status that names no kind of its own.
inline constexpr std::string_view kPhysical = "physical";

// Whatever takes damage. Exactly one of the two handles is set.
struct DamageTarget {
  ActorHandle actor;
  StaticObjectHandle static_object;
};

// Whether a static object has health or can burn. Others ignore hits.
bool can_be_hit(const StaticObject& static_object);

// Deals damage after resistances, and causes the statuses that the rules tie to its kind, even if
// the amount is 0. `kind` is one of kDamageKinds. Returns the health lost.
double hit(World& world, DamageTarget target, std::string_view kind, double amount);
void heal(World& world, ActorHandle actor, double amount, double cap);
void add_armor(World& world, ActorHandle actor, const Armor& armor);
// Health above the maximum falls on each whole second, if `player.decay` is set.
void decay_health(World& world, ActorHandle actor);
void set_decay_alarm(World& world, ActorHandle actor);

bool has_status(const Vitals& vitals, std::string_view status);
void end_status(World& world, DamageTarget target, std::string_view status);
// Deals any damage that statuses are due to cause, and ends the statuses that are over.
void update_statuses(World& world, DamageTarget target);
void set_status_alarms(World& world, DamageTarget target);

// Returns the ticks that are left of each running status.
Map<std::int64_t> statuses_of(const World& world, const Vitals& vitals);

}  // namespace satchel::sim
