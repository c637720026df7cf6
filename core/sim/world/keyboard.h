#pragma once

#include "sim/world/world.h"

namespace satchel::sim {

// Does what the project binds to the key, whatever its letter case. While the inventory is open,
// turning its pages comes before anything else on the same key.
void press_key(World& world, ActorHandle actor, std::string_view key);

}  // namespace satchel::sim
