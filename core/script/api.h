#pragma once

#include "script/sandbox.h"
#include "sim/world/world.h"

namespace satchel::script {

// What the functions of the script API act on. There is no world while scripts load.
struct ApiContext {
  Sandbox& sandbox;
  sim::World* world = nullptr;
  sim::ActorHandle actor;
};

// Sets the global functions that schemas/satchel.lua documents.
void install_api(lua_State* lua, ApiContext& context);

}  // namespace satchel::script
