#include "sim/space/respawn.h"

#include "sim/bags/ledger.h"
#include "sim/combat/damage.h"
#include "sim/space/ground.h"
#include "sim/space/pickups.h"

namespace satchel::sim {
namespace {

template <class Visit>
void for_each_pickup(const World& world, const Visit& visit) {
  for (std::size_t index = 0; index < world.state().objects.size(); ++index) {
    if (world[ObjectHandle(index)].pile.item) visit(ObjectHandle(index));
  }
}

void come_back_in(World& world, ObjectHandle pickup, Tick wait) {
  world.edit(pickup, [&](Object& object) { object.due = world.tick() + wait; });
  if (world[pickup].scene == world.state().scene)
    world.set_alarm({world[pickup].due, Alarm::For::pickup, pickup.index()});
}

// Puts the pickup back with the position and count that the level gives it.
void respawn(World& world, ObjectHandle pickup) {
  const auto placed =
      unpack<SceneObject>(*world.content().project().find_record(object_key(world[pickup].id)));
  const Pile whole = world.content().pile_of(*placed.pickup);
  if (world[pickup].active && world[pickup].position == placed.position &&
      world[pickup].pile.count == whole.count)
    return;
  record_source(world, whole.item, Cause::respawn, whole.count - world[pickup].pile.count);
  world.edit(pickup, [&](Object& object) {
    object.position = placed.position;
    object.pile = whole;
    object.due = kNever;
    object.active = true;
  });
  if (world[pickup].scene != world.state().scene) return;
  world.emit({.type = EventType::pickupRespawned,
              .object = world[pickup].id,
              .item = world[whole.item].id,
              .count = whole.count,
              .position = placed.position});
}

// Hides the pickup until its first-spawn delay is over. Returns false if its respawn class has no
// such delay.
bool delay_first_spawn(World& world, ObjectHandle pickup) {
  const Tick wait = world[world[pickup].pile.item].first_spawn_ticks;
  if (wait == 0) return false;
  if (world[pickup].active) discard(world, pickup, Cause::respawn);
  come_back_in(world, pickup, wait);
  return true;
}

bool returns_this_round(const World& world, const Object& pickup) {
  switch (world.rules().respawn.mode) {
    case RespawnMode::timed:
      return world[pickup.pile.item].respawn_ticks > 0;
    case RespawnMode::alternating:
      return pickup.taken_in_round == 0 ||
             pickup.taken_in_round < world.state().progress.get().round - 1;
    default:
      return world.rules().respawn.mode == RespawnMode::round;
  }
}

}  // namespace

void schedule_respawn(World& world, ObjectHandle pickup) {
  if (world.was_dropped(pickup)) return;
  world.edit(pickup, [&](Object& object) {
    object.taken_in_round = static_cast<std::int32_t>(world.state().progress.get().round);
  });
  if (const Tick wait = world[world[pickup].pile.item].respawn_ticks; wait > 0)
    come_back_in(world, pickup, wait);
}

void answer_pickup_alarm(World& world, ObjectHandle pickup) {
  if (world[pickup].due > world.tick()) return;
  if (world.was_dropped(pickup)) {
    discard(world, pickup, Cause::expire);
  } else {
    respawn(world, pickup);
  }
}

void delay_first_spawns(World& world) {
  if (world.rules().respawn.mode == RespawnMode::none) return;
  for_each_pickup(world, [&](ObjectHandle pickup) { delay_first_spawn(world, pickup); });
}

void start_next_round(World& world) {
  const std::int64_t round = ++world.edit_progress().round;
  world.emit({.type = EventType::roundStarted, .index = round});
  for_each_pickup(world, [&](ObjectHandle pickup) {
    if (world.was_dropped(pickup)) {
      if (world[pickup].due != kNever) discard(world, pickup, Cause::expire);
    } else if (returns_this_round(world, world[pickup]) && !delay_first_spawn(world, pickup)) {
      respawn(world, pickup);
    }
  });
  update_all_overlaps(world);
}

void reset_object_alarms(World& world) {
  world.cancel_alarms(Alarm::For::pickup);
  world.cancel_alarms(Alarm::For::static_object);
  for (std::size_t index = 0; index < world.state().objects.size(); ++index) {
    const Object& object = world[ObjectHandle(index)];
    if (object.scene != world.state().scene) continue;
    world.set_alarm({object.due, Alarm::For::pickup, index});
    if (object.static_object) set_status_alarms(world, {.static_object = object.static_object});
  }
}

}  // namespace satchel::sim
