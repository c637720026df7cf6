#pragma once

#include "sim/world/world.h"

// When the level's pickups come back, and dropped ones expire.
namespace satchel::sim {

// Call this when a pickup has just been emptied, to arrange its return.
void schedule_respawn(World& world, ObjectHandle pickup);
// Respawns one of the level's pickups, or removes a dropped one, if its time has come.
void answer_pickup_alarm(World& world, ObjectHandle pickup);

// Holds back the pickups whose class has a first-spawn delay. For the start of a game.
void delay_first_spawns(World& world);
// Puts the level's pickups back as the respawn mode says, and clears drops that would expire.
void start_next_round(World& world);

// Cancels the alarms of all objects, and then sets them for the objects of the current scene.
void reset_object_alarms(World& world);

}  // namespace satchel::sim
