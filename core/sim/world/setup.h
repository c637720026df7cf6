#pragma once

#include "sim/world/world.h"

// How a game begins, and how actors and bags come to exist.
namespace satchel::sim {

inline constexpr std::size_t kMaxActors = 1024;

// Fills a new world with the objects of every scene, as the project places them.
void place_objects(World& world);

// The whole start of a game at tick 0: objects, the player, and the scripts' `start`.
void start_game(World& world, std::int64_t seed, std::string_view scene);

// An actor with nothing, which has not yet appeared.
ActorHandle add_actor(World& world, std::string_view name);
// An actor with its starting kit, at a position or else at the spawn point.
ActorHandle join(World& world, std::string_view name, std::optional<Vec3> position);

// Throws `not_found` unless the scene has an object, or is the main one.
SceneHandle find_scene(const World& world, std::string_view name);
// Takes every actor to the spawn point of another scene. The one they leave keeps its state, and
// what falls due there waits for their return.
void change_scene(World& world, SceneHandle scene);

// A bag by name: an actor's, a container's ("object:7"), or any other. Empty if there is none.
BagHandle find_bag(const World& world, std::string_view name);
// The same, but a name that is no container's makes a new bag.
BagHandle find_or_add_bag(World& world, std::string_view name);

// Throws `not_found`. Objects dropped in play have ids but no names.
ObjectHandle find_object(const World& world, const ObjectRef& object, const Path& path);

}  // namespace satchel::sim
