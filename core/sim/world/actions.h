#pragma once

#include "sim/world/world.h"

namespace satchel::sim {

struct Actions {
  std::vector<Action> possible;
  std::optional<Action> usual;
};

// What the entry can do now, found by trying each action and rolling it back. So it must be the
// first thing that a command does.
Actions actions_of(World& world, ActorHandle actor, const Entry& entry);

}  // namespace satchel::sim
