#pragma once

#include "script/sandbox.h"
#include "sim/world/world.h"

namespace satchel::script {

// What the functions of the Lua API act on. `world` is null while scripts load.
struct ApiContext {
  Sandbox& sandbox;
  sim::World* world = nullptr;
  sim::ActorHandle actor;
};

// Defines a Lua global for each function in script_api/api_table.h.
void install_api(lua_State* lua, ApiContext& context);

}  // namespace satchel::script
