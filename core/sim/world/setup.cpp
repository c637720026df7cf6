#include "sim/world/setup.h"

#include <fmt/format.h>

#include "base/text/text.h"
#include "sim/bags/ledger.h"
#include "sim/bags/moves.h"
#include "sim/combat/effects.h"
#include "sim/economy/balances.h"
#include "sim/roguelike/knowledge.h"
#include "sim/space/ground.h"
#include "sim/space/interaction.h"
#include "sim/space/movement.h"
#include "sim/space/pickups.h"
#include "sim/space/respawn.h"

namespace satchel::sim {
namespace {

constexpr std::ptrdiff_t kMaxNamedBags = 10'000;

bool is_static_object(const SceneObject& parts) {
  return parts.container || parts.door || parts.shop || parts.npc || parts.exit || parts.solid ||
         parts.spawn || parts.health || parts.flammable;
}

StaticObjectHandle add_static_object(World& world, const SceneObject& parts, ObjectHandle object) {
  StaticObject static_object{std::make_shared<const SceneObject>(parts), object};
  static_object.vitals.health = parts.health.value_or(0);
  if (parts.container) {
    Bag bag;
    bag.name = fmt::format("{}{}", kContainerPrefix, *parts.id);
    bag.container = object;
    bag.capacity = parts.container->capacity;
    static_object.bag = world.add(std::move(bag));
    for (const auto& [id, count] : parts.container->items) {
      move_items(world, {.item = world.content().item(id),
                         .count = count,
                         .cause = Cause::start,
                         .to = {static_object.bag},
                         .fit = Fit::regardless});
    }
  }
  return world.add(std::move(static_object));
}

Vec3 spawn_point(const World& world) {
  for (const StaticObject& static_object : world.state().static_objects) {
    const Object& object = world[static_object.object];
    if (static_object.parts->spawn && object.scene == world.state().scene) return object.position;
  }
  return {};
}

void give_starting_kit(World& world, ActorHandle actor) {
  open_balances(world, actor, world.rules().player.balances);
  try {
    for (const auto& [id, count] : world.content().inventory().start) {
      move_items(world, {.item = world.content().item(id),
                         .count = count,
                         .cause = Cause::start,
                         .to = {world[actor].bag}});
    }
  } catch (const Error& error) {
    throw Error(error.code, "the starting items do not fit: " + error.message);
  }
}

void check_new_name(std::string_view name, std::string_view what) {
  if (!name.starts_with(kContainerPrefix) && !name.starts_with(kPouchPrefix)) return;
  throw Error(
      ErrorCode::not_found,
      fmt::format("{} is not a container or a pouch, and cannot name a new {}", quote(name), what));
}

}  // namespace

void place_objects(World& world) {
  Content& content = world.content();
  world.expect_objects(content.project().count(kObjects));
  content.scenes.intern(kMainScene);
  // Consecutive objects mostly share their scene and often their item, so remembering the last one
  // saves looking those up.
  Object last;
  content.project().for_each<SceneObject>([&](const SceneObject& parts) {
    Object object{
        .position = parts.position, .size = parts.size, .id = *parts.id, .scene = last.scene};
    if (content.scenes[last.scene] != parts.scene)
      object.scene = content.scenes.intern(parts.scene);
    if (const std::optional<Pickup>& pickup = parts.pickup) {
      const bool same_item = last.pile.item && content[last.pile.item].id == pickup->item;
      object.pile = same_item && !pickup->state ? Pile{pickup->count, last.pile.item}
                                                : content.pile_of(*pickup);
      if (!pickup->prompt.empty()) object.prompt = content.texts.intern(pickup->prompt);
    }
    if (is_static_object(parts)) {
      object.static_object =
          add_static_object(world, parts, ObjectHandle(world.state().objects.size()));
    }
    world.add(object);
    last = object;
  });
  world.commit();  // From here on, an edit marks an object as one that a save must hold.
}

void start_game(World& world, std::int64_t seed, std::string_view scene) {
  world.set_seed(seed);
  place_objects(world);
  open_ledger(world);
  world.set_scene(find_scene(world, scene));
  deal_appearances(world);
  delay_first_spawns(world);

  // Scripts and clients get no events for what the player starts with.
  const ActorHandle player = add_actor(world, kPlayerName);
  give_starting_kit(world, player);
  world.forget_events();
  teleport(world, player, spawn_point(world));
  if (world.hooks() != nullptr) world.hooks()->start(world);
}

ActorHandle add_actor(World& world, std::string_view name) {
  Bag bag;
  bag.name = name;
  bag.owner = ActorHandle(world.state().actors.size());
  bag.capacity = world.content().inventory().capacity;
  Names<TextTag>& texts = world.content().texts;
  Actor actor{texts[texts.intern(name)], world.add(std::move(bag))};
  actor.vitals.health = world.rules().player.health;
  actor.quick_slots.resize(world.rules().quick_slots);
  const ActorHandle added = world.add(std::move(actor));
  refresh_stats(world, added);
  return added;
}

ActorHandle join(World& world, std::string_view name, std::optional<Vec3> position) {
  if (find_bag(world, name)) {
    throw Error(ErrorCode::conflict,
                fmt::format("an actor or a bag is already named {}", quote(name)));
  }
  check_new_name(name, "actor");
  if (world.state().actors.size() == kMaxActors) {
    throw Error(ErrorCode::too_large, "a session has at most " + counted(kMaxActors, "actor"));
  }
  const ActorHandle actor = add_actor(world, name);
  world.emit({.type = EventType::actorJoined, .actor = world[actor].name});
  give_starting_kit(world, actor);
  teleport(world, actor, position ? *position : spawn_point(world));
  return actor;
}

SceneHandle find_scene(const World& world, std::string_view name) {
  const Names<SceneTag>& scenes = world.content().scenes;
  if (const SceneHandle scene = scenes.find(name)) return scene;
  Suggestion suggestion(name);
  for (std::size_t index = 0; index < scenes.size(); ++index)
    suggestion.consider(scenes[SceneHandle(index)]);
  throw Error(ErrorCode::not_found,
              fmt::format("no object is in scene {}{}", quote(name), suggestion.hint()));
}

void change_scene(World& world, SceneHandle scene) {
  land_all(world);
  world.set_scene(scene);
  reset_object_alarms(world);
  world.emit({.type = EventType::sceneChanged, .name = world.content().scenes[scene]});
  const Vec3 spawn = spawn_point(world);
  world.for_each_actor([&](ActorHandle actor) {
    world.edit(actor).aim.reset();
    teleport(world, actor, spawn);
  });
}

BagHandle find_bag(const World& world, std::string_view name) {
  if (const ActorHandle actor = world.find_actor(name)) return world[actor].bag;
  if (name.starts_with(kContainerPrefix)) {
    const ObjectRef which = ObjectRef::named(name.substr(kContainerPrefix.size()));
    const ObjectHandle object =
        which.id ? world.find_object(*which.id) : find_object(world, which, {});
    if (object && world[object].static_object && world[world[object].static_object].bag)
      return world[world[object].static_object].bag;
  }
  const Journaled<Bag>& bags = world.state().bags;
  const auto found = std::ranges::find(bags, name, &Bag::name);
  return found == bags.end() ? BagHandle() : BagHandle(found - bags.begin());
}

BagHandle find_or_add_bag(World& world, std::string_view name) {
  if (const BagHandle bag = find_bag(world, name)) return bag;
  check_new_name(name, "bag");
  if (std::ranges::count_if(world.state().bags, [](const Bag& bag) {
        return !bag.owner && !bag.container && !bag.pouch;
      }) > kMaxNamedBags) {
    throw Error(ErrorCode::too_large, "a session has too many named bags");
  }
  Bag bag;
  bag.name = name;
  return world.add(std::move(bag));
}

ObjectHandle find_object(const World& world, const ObjectRef& object, const Path& path) {
  if (const ObjectHandle found = object.id ? world.find_object(*object.id) : ObjectHandle())
    return found;
  return world.find_object(object_id(world.content().project().object(object, path).key()));
}

}  // namespace satchel::sim
