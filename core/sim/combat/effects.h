#pragma once

#include "sim/world/world.h"

// Stats, and the timed buffs that change them.
namespace satchel::sim {

// Works out each stat as (base + worn bonuses) × the factors of worn items, buffs and statuses.
Map<double> stats_of(const World& world, ActorHandle actor);
void set_base_stat(World& world, ActorHandle actor, const std::string& stat, double value);
// Recomputes Actor::derived. Call it after any change to the actor's items, buffs, statuses or
// stats.
void refresh_stats(World& world, ActorHandle actor);

// Starts the item's buff, or restarts its time.
void start_buff(World& world, ActorHandle actor, ItemHandle item);
// Ends the buffs that would be over by `tick`.
void end_buffs(World& world, ActorHandle actor, Tick tick);
bool is_shielded(const World& world, ActorHandle actor);

}  // namespace satchel::sim
