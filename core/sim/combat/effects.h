#pragma once

#include "sim/world/world.h"

// Stats, and the timed buffs that change them.
namespace satchel::sim {

// Each is (base + worn bonuses) × the factors of buffs and statuses.
Map<double> stats_of(const World& world, ActorHandle actor);
void set_base_stat(World& world, ActorHandle actor, const std::string& stat, double value);
// Call after anything that may change what Derived holds.
void refresh_stats(World& world, ActorHandle actor);

// Starts the item's buff, or restarts its time.
void start_buff(World& world, ActorHandle actor, ItemHandle item);
// Ends the buffs that would be over by `tick`.
void end_buffs(World& world, ActorHandle actor, Tick tick);
bool is_shielded(const World& world, ActorHandle actor);

}  // namespace satchel::sim
