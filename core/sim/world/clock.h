#pragma once

#include "sim/world/world.h"

namespace satchel::sim {

// The most ticks that one command may pass, which is about two days at 60 ticks a second.
inline constexpr Tick kMaxTicksAtOnce = 10'000'000;

// How time passes for one command.
struct Pace {
  Tick ticks = 0;
  // If set, stop as soon as this actor has no path left, or can never move on.
  ActorHandle walker;
  // Called after each tick in which anything happened.
  std::function<void()> observer;
};

// Runs the ticks. Those in which nothing can happen are skipped, so a long wait costs no time.
void pass_time(World& world, const Pace& pace);

// Runs a script's function after a delay of at least one tick.
void add_script_timer(World& world, ScriptTimer timer);

}  // namespace satchel::sim
