#pragma once

#include "sim/world/world.h"

// The interact action, its prompt, and the screens and conversations that it opens.
namespace satchel::sim {

// Carries on a conversation. Otherwise acts on an NPC, else a pickup, door, container or exit.
void interact(World& world, ActorHandle actor);
// These give the object that interact would act on, if any, and the prompt for it.
ObjectHandle object_in_focus(const World& world, ActorHandle actor);
std::optional<std::string> prompt_for(const World& world, ActorHandle actor);

// Ends a conversation with an NPC who is out of reach, and closes a container that is destroyed.
void leave_behind(World& world, ActorHandle actor);

void open_container(World& world, ActorHandle actor, BagHandle bag, std::string title);
void close_container(World& world, ActorHandle actor);
// Does nothing if the inventory screen is disabled.
void show_inventory(World& world, ActorHandle actor, bool open);

}  // namespace satchel::sim
