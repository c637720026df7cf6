#pragma once

#include "sim/world/world.h"

// When the level's pickups come back, and dropped ones expire.
namespace satchel::sim {

// For a pickup that has just been emptied.
void schedule_respawn(World& world, ObjectHandle pickup);
// Brings it back, or takes it away, if its time has come.
void answer_pickup_alarm(World& world, ObjectHandle pickup);

// Holds back the pickups whose class has a first-spawn delay. For the start of a game.
void delay_first_spawns(World& world);
// Puts the level's pickups back as the respawn mode says, and clears drops that would expire.
void start_next_round(World& world);

// Drops the alarms of every object, and sets those of the current scene's.
void reset_object_alarms(World& world);

}  // namespace satchel::sim
