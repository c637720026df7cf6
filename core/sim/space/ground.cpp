#include "sim/space/ground.h"

#include <utility>

#include "base/text/text.h"
#include "sim/bags/moves.h"
#include "sim/space/interaction.h"
#include "sim/space/movement.h"
#include "sim/space/pickups.h"
#include "sim/space/reach.h"

namespace satchel::sim {
namespace {

constexpr std::size_t kMaxPlacedInPlay = 1'000'000;
// A bounce slower than this, in units a second, is the last.
constexpr double kRestingSpeed = 0.125;

// Finds a pile of the same units in the same cell, for a new pile to merge with. A pickup that may
// respawn is never merged.
ObjectHandle pile_to_join(const World& world, const Stack& pile, Vec3 position) {
  const ItemDef& item = world[pile.item];
  if (!world.rules().drop.merge || item.is_unique() || item.thrown) return {};
  ObjectHandle newest;
  world.pickups_near(Box::around(position, 1), [&](ObjectHandle handle) {
    const Object& other = world[handle];
    const bool is_like = other.pile.item == pile.item &&
                         (other.pile.state ? *other.pile.state : item.fresh) == pile.instance;
    const bool is_free = !other.static_object && (world.was_dropped(handle) ||
                                                  world.rules().respawn.mode == RespawnMode::none);
    if (is_like && is_free && cell_of(other.position) == cell_of(position) &&
        other.pile.count <= INT64_MAX - pile.count && (!newest || handle > newest))
      newest = handle;
  });
  return newest;
}

void land(World& world, ObjectHandle pickup, Vec3 position) {
  world.edit(pickup, [&](Object& object) {
    object.position = position;
    object.airborne = false;
  });
  world.emit({.type = EventType::pickupLanded, .object = world[pickup].id, .position = position});
}

// Moves a tossed pickup by one tick. Returns false once it has landed.
bool fly_one(World& world, Flight& flight, const Toss& toss) {
  const Content& content = world.content();
  const Vec3 from = world[flight.object].position;
  flight.velocity.z -= content.per_tick(toss.gravity);
  Vec3 to = from + flight.velocity * content.per_tick(1);
  if (const auto contact = sweep(world, from, to, kPileClearance)) {
    to = {contact->position.x, contact->position.y, to.z};
    flight.velocity = {0, 0, flight.velocity.z};
  }
  if (to.z <= flight.floor) {
    to.z = flight.floor;
    flight.velocity = Vec3{flight.velocity.x, flight.velocity.y, -flight.velocity.z} * toss.bounce;
    if (flight.velocity.z < std::max(kRestingSpeed, content.per_tick(toss.gravity))) {
      land(world, flight.object, to);
      return false;
    }
  }
  world.edit(flight.object, [&](Object& object) { object.position = to; });
  return true;
}

}  // namespace

void place_on_ground(World& world, Stack pile, Vec3 position) {
  const ItemDef& item = world[pile.item];
  const Journaled<Object>& objects = world.state().objects;
  const std::int64_t piles = item.is_unique() ? pile.count : 1;
  if (item.is_unique()) pile.count = 1;
  if (objects.size() - world.content().project().count(kObjects) + piles > kMaxPlacedInPlay) {
    throw Error(ErrorCode::too_large,
                "a session cannot drop more than " + counted(kMaxPlacedInPlay, "object"));
  }
  if (const ObjectHandle below = pile_to_join(world, pile, position)) {
    pile.count += world[below].pile.count;
    world.edit(below, [](Object& object) { object.pile.count = 0; });
    deactivate(world, below);
  }
  // A pouch never expires, because its contents would go with it.
  const Tick lifetime = item.bag ? 0 : world.content().ticks(world.rules().drop.expire_seconds);
  for (std::int64_t made = 0; made < piles; ++made) {
    const Object object{.position = position,
                        .pile = Pile::of(pile, item),
                        .id = world.next_object_id(),
                        .due = lifetime > 0 ? world.tick() + lifetime : kNever,
                        .scene = world.state().scene};
    const ObjectHandle added = world.add(object);
    world.set_alarm({object.due, Alarm::For::pickup, added.index()});
    world.emit({.type = EventType::pickupSpawned,
                .object = object.id,
                .item = item.id,
                .count = pile.count,
                .position = position});
  }
}

std::vector<ObjectHandle> placed_since(const World& world, std::size_t count) {
  std::vector<ObjectHandle> placed;
  for (; count < world.state().objects.size(); ++count) {
    if (world[ObjectHandle(count)].active) placed.emplace_back(count);
  }
  return placed;
}

void deactivate(World& world, ObjectHandle object) {
  world.edit(object, [](Object& gone) {
    gone.active = false;
    gone.airborne = false;
    gone.due = kNever;
  });
  world.for_each_actor_at(object, [&](ActorHandle actor) {
    if (std::ranges::count(world[actor].overlaps, object) == 0) return;
    std::erase(world.edit(actor).overlaps, object);
    world.emit(
        {.type = EventType::collisionEnd, .actor = world[actor].name, .object = world[object].id});
  });
  if (world[object].pile.item && world[object].scene == world.state().scene) {
    world.emit({.type = EventType::pickupDeactivated, .object = world[object].id});
  }
}

void spill(World& world, ObjectHandle object) {
  const Object spilt = world[object];
  const Place ground{.ground = spilt.position};
  if (spilt.pile.count > 0)
    move_items(world, {spilt.pile.item, spilt.pile.count, Cause::drop, {.pile = object}, ground});
  if (const BagHandle bag = world[spilt.static_object].bag) {
    for (const Entry& entry :
         entries_in(world, bag, [&](const Entry& held) { return held.bag == bag; })) {
      move_items(world, move_of(entry, entry.count, Cause::drop, ground));
    }
  }
  deactivate(world, object);
  world.for_each_actor([&](ActorHandle actor) { leave_behind(world, actor); });
  update_all_overlaps(world);
}

void discard(World& world, ObjectHandle pickup, Cause cause) {
  const Pile& pile = world[pickup].pile;
  if (pile.count > 0) move_items(world, {pile.item, pile.count, cause, {.pile = pickup}});
  if (world[pickup].airborne)
    std::erase_if(world.edit_flights(),
                  [&](const Flight& flight) { return flight.object == pickup; });
  deactivate(world, pickup);
}

void toss(World& world, ObjectHandle pickup, Vec3 direction) {
  const Toss& toss = *world.rules().drop.toss;
  world.edit(pickup, [](Object& object) { object.airborne = true; });
  world.edit_flights().push_back({pickup,
                                  {direction.x * toss.speed, direction.y * toss.speed, toss.lift},
                                  world[pickup].position.z});
}

void fly(World& world) {
  if (world.state().flights.get().empty()) return;
  const Toss toss = world.rules().drop.toss.value_or(Toss());
  std::vector<Flight> flying;
  for (Flight flight : world.state().flights.get()) {
    if (fly_one(world, flight, toss)) flying.push_back(flight);
  }
  world.edit_flights() = std::move(flying);
}

void land_all(World& world) {
  for (const Flight& flight : std::exchange(world.edit_flights(), {})) {
    land(world, flight.object,
         {world[flight.object].position.x, world[flight.object].position.y, flight.floor});
  }
}

}  // namespace satchel::sim
