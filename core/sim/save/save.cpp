#include "sim/save/save.h"

#include "sim/bags/carrying.h"
#include "sim/economy/balances.h"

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
    saved.statuses.emplace(
        kStatuses.at(index),
        SavedStatus{.ends = status.ends, .next_damage = unless_never(status.next_damage)});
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
                   .next_line = actor.next_line,
                   .armor = actor.armor};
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

SavedObject save_object(const World& world, ObjectHandle handle, SaveScope scope) {
  const Object& object = world[handle];
  const Project& project = world.content().project();
  const bool dropped = world.was_dropped(handle);
  SavedObject saved{.id = object.id,
                    .active = object.active,
                    .position = object.position,
                    .count = object.pile.count,
                    .due = unless_never(object.due)};
  if (object.static_object) {
    saved.open = world[object.static_object].open;
    saved.vitals = save_vitals(world[object.static_object].vitals);
  }
  if (dropped) saved.dropped_in = world.content().scenes[object.scene];
  if (!dropped && object.pile.item) saved.placed_item = world[object.pile.item].id;
  saved.taken_in_round = object.taken_in_round;
  if (const Pile& pile = object.pile;
      pile.count > 0 && (dropped || (pile.state && scope == SaveScope::everything))) {
    saved.pile = SavedEntry::of(
        world, {{pile.count, pile.item, pile.state ? *pile.state : world[pile.item].fresh}});
  }
  if (object.airborne) {
    const Flight& flight = *std::ranges::find(world.state().flights.get(), handle, &Flight::object);
    saved.velocity = flight.velocity;
    saved.floor = flight.floor;
  }
  // The position of an object that has not moved is left out, so that it follows the level if a
  // designer moves it later.
  if (!dropped && scope == SaveScope::changes &&
      unpack<SceneObject>(*project.find_record(object_key(object.id))).position ==
          object.position) {
    saved.position.reset();
  }
  return saved;
}

bool differs_from_level(const World& world, ObjectHandle handle) {
  const StaticObjectHandle static_object = world[handle].static_object;
  return world.was_dropped(handle) || world.state().objects.was_edited(handle) ||
         (static_object && world.state().static_objects.was_edited(static_object));
}

// Saves a bag, and then its pouches, oldest first. Loading relies on that order.
void save_bag(const World& world, BagHandle bag, SavedGame& game) {
  SavedBag saved{.name = world[bag].name, .next_entry = world[bag].next_entry};
  for (const Entry& entry :
       entries_in(world, bag, [&](const Entry& held) { return held.bag == bag; })) {
    saved.entries.push_back(SavedEntry::of(world, entry));
  }
  game.bags.push_back(std::move(saved));
  for (const BagHandle pouch : world[bag].children) save_bag(world, pouch, game);
}

}  // namespace

SavedEntry SavedEntry::of(const World& world, const Entry& entry) {
  const Instance& state = entry.instance;
  SavedEntry saved{.entry = entry.id,
                   .item = world[entry.item].id,
                   .count = entry.count,
                   .worn = entry.worn,
                   .level = state.level,
                   .charges = state.charges,
                   .level_known = state.level_known,
                   .curse_known = state.curse_known,
                   .cursed = state.cursed,
                   .durability = state.durability,
                   .charge_progress = state.charge_progress,
                   .boost = state.boost,
                   .experience = state.experience,
                   .set = state.set};
  if (state.enchantment) saved.enchantment = world[state.enchantment].id;
  if (state.inner) saved.bag = world[state.inner].name;
  return saved;
}

SavedGame capture(const World& world, SaveScope scope) {
  const State& state = world.state();
  SavedGame saved{.seed = state.seed,
                  .tick = state.tick,
                  .scene = std::string(world.content().scenes[state.scene])};
  saved.memory = state.memory.get();
  world.for_each_actor([&](ActorHandle actor) {
    saved.actors.push_back(save_actor(world, actor));
    save_bag(world, world[actor].bag, saved);
  });
  if (scope == SaveScope::actors) return saved;

  saved.surroundings = state.surroundings.get();
  saved.progress = state.progress.get();
  for (std::size_t index = 0; index < state.bags.size(); ++index) {
    const Bag& bag = world[BagHandle(index)];
    const bool as_placed = bag.container && !state.bags.was_edited(BagHandle(index));
    if (bag.is_outermost() && !bag.owner && (scope == SaveScope::everything || !as_placed))
      save_bag(world, BagHandle(index), saved);
  }
  for (std::size_t index = 0; index < state.objects.size(); ++index) {
    if (scope == SaveScope::everything || differs_from_level(world, ObjectHandle(index))) {
      saved.objects.push_back(save_object(world, ObjectHandle(index), scope));
      const Pile& pile = world[ObjectHandle(index)].pile;
      if (pile.count > 0 && pile.state && pile.state->inner)
        save_bag(world, pile.state->inner, saved);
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
