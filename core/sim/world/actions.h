#pragma once

#include "sim/world/world.h"

namespace satchel::sim {

struct Actions {
  std::vector<Action> possible;
  std::optional<Action> usual;
};

// Lists what the actor can do with the entry now. It tries each action and rolls the world back,
// which would also undo earlier changes, so a command must call it before doing anything else.
Actions actions_of(World& world, ActorHandle actor, const Entry& entry);

}  // namespace satchel::sim
