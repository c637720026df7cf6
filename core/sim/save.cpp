#include "sim/save.h"

#include "sim/balances.h"

namespace satchel::sim {
namespace {

std::optional<Tick> unless_never(Tick tick) {
  return tick == kNever ? std::nullopt : std::optional(tick);
}

SavedVitals save_vitals(const Vitals& vitals) {
  SavedVitals saved{vitals.health};
  for (std::size_t index = 0; index < kStatuses.size(); ++index) {
    const Vitals::Status& status = vitals.statuses.at(index);
    if (status.ends == 0) continue;
    saved.statuses.emplace(kStatuses.at(index),
                           SavedStatus{status.ends, unless_never(status.next_damage)});
  }
  return saved;
}

std::vector<SavedTimedItem> save_running(const World& world, const std::vector<TimedItem>& timed) {
  std::vector<SavedTimedItem> saved;
  for (const auto& [item, ends] : timed) {
    if (ends > world.tick()) saved.push_back({world[item].id, ends});
  }
  return saved;
}

SavedActor save_actor(const World& world, ActorHandle handle) {
  const Actor& actor = world[handle];
  SavedActor saved{.name = std::string(actor.name),
                   .vitals = save_vitals(actor.vitals),
                   .balances = balances_of(world, handle),
                   .base_stats = actor.base_stats,
                   .buffs = save_running(world, actor.buffs),
                   .cooldowns = save_running(world, actor.cooldowns),
                   .position = actor.position,
                   .facing = actor.facing,
                   .aim = actor.aim,
                   .selected_slot = actor.selected_slot,
                   .inventory_open = actor.inventory_open,
                   .page = actor.page,
                   .open_title = actor.open_title,
                   .next_line = actor.next_line};
  if (actor.path)
    saved.path.assign(
        std::next(actor.path->begin(), static_cast<std::ptrdiff_t>(actor.next_waypoint)),
        actor.path->end());
  for (const ObjectHandle pickup : actor.overlaps) saved.overlaps.push_back(world[pickup].id);
  for (std::int64_t slot = 0; slot < std::ssize(actor.quick_slots); ++slot) {
    if (const ItemHandle item = actor.quick_slots[slot]) saved.quick_slots[world[item].id] = slot;
  }
  if (actor.open_bag) saved.open_bag = world[actor.open_bag].name;
  if (actor.talking_to) saved.talking_to = world[actor.talking_to].id;
  return saved;
}

SavedObject save_object(const World& world, ObjectHandle handle, Scope scope) {
  const Object& object = world[handle];
  const Project& project = world.content().project();
  const bool dropped = handle.index() >= project.count(kObjects);
  SavedObject saved{object.id, object.active, object.position, object.pile.count,
                    unless_never(object.respawn_at)};
  if (object.fixture) {
    saved.open = world[object.fixture].open;
    saved.vitals = save_vitals(world[object.fixture].vitals);
  }
  if (dropped) saved.dropped_in = world.content().scenes[object.scene];
  if (object.pile.count > 0 && (dropped || scope == Scope::everything)) {
    saved.pile = SavedEntry::of(world, {object.pile});
  }
  // What has not moved follows the level, should a designer move it.
  if (!dropped && scope == Scope::changes &&
      unpack<SceneObject>(*project.find_record(object_key(object.id))).position ==
          object.position) {
    saved.position.reset();
  }
  return saved;
}

bool differs_from_level(const World& world, ObjectHandle handle) {
  const FixtureHandle fixture = world[handle].fixture;
  return handle.index() >= world.content().project().count(kObjects) ||
         world.state().objects.was_edited(handle) ||
         (fixture && world.state().fixtures.was_edited(fixture));
}

void save_bag(const World& world, const Bag& bag, SavedGame& game) {
  SavedBag& saved = game.bags.emplace_back(SavedBag{bag.name, bag.next_entry});
  for (const Entry& entry : bag.in_order()) saved.entries.push_back(SavedEntry::of(world, entry));
}

}  // namespace

SavedEntry SavedEntry::of(const World& world, const Entry& entry) {
  return {entry.id,   world[entry.item].id, entry.count,
          entry.worn, entry.instance.level, entry.instance.charges};
}

SavedGame capture(const World& world, Scope scope) {
  const State& state = world.state();
  SavedGame saved{state.seed, state.tick, std::string(world.content().scenes[state.scene])};
  saved.memory = state.memory.get();
  world.for_each_actor([&](ActorHandle actor) {
    saved.actors.push_back(save_actor(world, actor));
    save_bag(world, world.bag_of(actor), saved);
  });
  if (scope == Scope::actors) return saved;

  saved.surroundings = state.surroundings.get();
  for (std::size_t index = 0; index < state.bags.size(); ++index) {
    const Bag& bag = world[BagHandle(index)];
    const bool as_placed = bag.container && !state.bags.was_edited(BagHandle(index));
    if (!bag.owner && (scope == Scope::everything || !as_placed)) save_bag(world, bag, saved);
  }
  for (std::size_t index = 0; index < state.objects.size(); ++index) {
    if (scope == Scope::everything || differs_from_level(world, ObjectHandle(index))) {
      saved.objects.push_back(save_object(world, ObjectHandle(index), scope));
    }
  }
  return saved;
}

Digest SavedGame::digest() const {
  Packer packer;
  Codec<SavedGame>::pack(*this, packer);
  return Digest::of(packer.bytes());
}

}  // namespace satchel::sim
