#pragma once

#include "sim/world/world.h"

// How a game begins, and how actors and bags come to exist.
namespace satchel::sim {

inline constexpr std::size_t kMaxActors = 1024;

// Fills a new world with the objects of every scene, as the project places them.
void place_objects(World& world);

// Starts a game at tick 0: places the objects, adds the player, and runs the scripts' `start`.
void start_game(World& world, std::int64_t seed, std::string_view scene);

// Adds an actor with an empty bag. It emits no event and gives no starting items.
ActorHandle add_actor(World& world, std::string_view name);
// Adds an actor with the starting items and balances, at `position` or else at the spawn point.
ActorHandle join(World& world, std::string_view name, std::optional<Vec3> position);

// Throws `not_found` unless the scene has an object, or is the main one.
SceneHandle find_scene(const World& world, std::string_view name);
// Takes every actor to the spawn point of another scene. The scene that they leave keeps its state,
// and its timers do not fire until they return.
void change_scene(World& world, SceneHandle scene);

// Finds a bag by name: an actor's, a container's ("object:7"), or any other. The handle is empty if
// there is none.
BagHandle find_bag(const World& world, std::string_view name);
// Finds a bag, or makes one if the name is new. Throws `not_found` for a new name that starts like
// a container's or a pouch's.
BagHandle find_or_add_bag(World& world, std::string_view name);

// Finds an object by id or name, or throws `not_found`. Objects dropped in play have ids but no
// names.
ObjectHandle find_object(const World& world, const ObjectRef& object, const Path& path);

}  // namespace satchel::sim
