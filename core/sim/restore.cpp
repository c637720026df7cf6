#include <fmt/format.h>

#include "base/text.h"
#include "sim/balances.h"
#include "sim/clock.h"
#include "sim/damage.h"
#include "sim/effects.h"
#include "sim/equipment.h"
#include "sim/ledger.h"
#include "sim/movement.h"
#include "sim/moves.h"
#include "sim/pickups.h"
#include "sim/save.h"
#include "sim/setup.h"

namespace satchel::sim {
namespace {

void require_items(const Project& project, SavedGame& saved) {
  std::set<std::string> missing;
  const ReferenceVisitor check = [&](const Domain& domain, const Path&, std::string& name) {
    if (!project.defines(domain, name)) missing.insert(quote(name));
  };
  Codec<SavedGame>::visit(saved, {check, Path()});
  if (missing.empty()) return;
  throw Error(
      ErrorCode::not_found,
      fmt::format(
          "the save holds {}, which the project no longer has; put it back to load the save",
          fmt::join(missing, " and ")));
}

Vitals restore_vitals(const SavedVitals& saved) {
  Vitals vitals{saved.health};
  for (std::size_t index = 0; index < kStatuses.size(); ++index) {
    const auto found = saved.statuses.find(kStatuses.at(index));
    if (found == saved.statuses.end()) continue;
    vitals.statuses.at(index) = {found->second.ends, found->second.next_damage.value_or(kNever)};
  }
  return vitals;
}

class Restorer {
 public:
  explicit Restorer(World& world) : world_(world), content_(world.content()) {}

  std::vector<std::string> run(const SavedGame& saved) {
    if (saved.actors.empty()) throw Error(ErrorCode::invalid, "the save has no actor");
    world_.set_seed(saved.seed);
    world_.set_tick(saved.tick);
    place_objects(world_);
    const SceneHandle scene = find_scene(world_, saved.scene);
    for (const SavedObject& object : saved.objects) {
      object.dropped_in ? restore_dropped(object) : restore_placed(object);
    }
    world_.set_scene(scene);
    for (const SavedActor& actor : saved.actors) add_actor(world_, actor.name);
    for (const SavedBag& bag : saved.bags) restore_bag(bag);
    world_.for_each_actor(
        [&](ActorHandle actor) { restore_actor(actor, saved.actors[actor.index()]); });
    restore_memory(saved);
    open_ledger(world_);
    update_all_overlaps(world_);
    return warnings_;
  }

 private:
  Stack stack_of(const SavedEntry& saved) {
    return {saved.count,
            content_.item(saved.item),
            {static_cast<std::int32_t>(saved.level), static_cast<std::int32_t>(saved.charges)}};
  }

  // A dropped object takes the next free id, which differs only if the level has grown.
  void restore_dropped(const SavedObject& saved) {
    const Journaled<Object>& objects = world_.state().objects;
    Object object{.position = saved.position.value_or(Vec3()),
                  .pile = saved.pile ? stack_of(*saved.pile) : Stack(),
                  .id = objects.size() == 0 ? 1 : std::prev(objects.end())->id + 1,
                  .scene = content_.scenes.intern(*saved.dropped_in),
                  .active = saved.pile.has_value()};
    dropped_[saved.id] = world_.add(object);
  }

  void restore_placed(const SavedObject& saved) {
    const ObjectHandle handle = object_for(saved.id);
    if (!handle) return warn(fmt::format("object {} is no longer in the level", saved.id));
    const FixtureHandle fixture = world_[handle].fixture;
    world_.edit(handle, [&](Object& object) {
      object.active = saved.active;
      object.position = saved.position.value_or(object.position);
      if (!object.pile.item) return;
      if (saved.count > 0 || !saved.active) object.pile.count = saved.count;
      object.respawn_at = saved.active ? kNever : saved.respawn_at.value_or(kNever);
    });
    world_.set_alarm({world_[handle].respawn_at, Alarm::For::respawn, handle.index()});
    if (!fixture || !saved.vitals) return;
    Fixture& restored = world_.edit(fixture);
    restored.open = saved.open;
    const double full = restored.vitals.health;
    restored.vitals = restore_vitals(*saved.vitals);
    if (saved.active && restored.vitals.health == 0) restored.vitals.health = full;
    set_status_alarms(world_, {.fixture = fixture});
  }

  void restore_bag(const SavedBag& saved) {
    BagHandle handle = find_bag(world_, saved.name);
    if (!handle) {
      handle = world_.add(Bag());
      if (saved.name.starts_with("object:")) {
        warn(fmt::format("{} is no longer a container; its items are in a bag of that name",
                         quote(saved.name)));
      }
    }
    Bag bag;
    bag.name = saved.name;
    bag.owner = world_[handle].owner;
    bag.container = world_[handle].container;
    bag.capacity = world_[handle].capacity;
    bag.next_entry = saved.next_entry;
    std::set<std::string_view> filled_slots;
    for (const SavedEntry& entry : saved.entries) {
      const Stack stack = stack_of(entry);
      const ItemDef& item = content_[stack.item];
      if (bag.owner && item.balance) {
        now_currency_.emplace_back(bag.owner, stack);
        continue;
      }
      if (bag.owner && (Decimal::largest() - bag.load()).fits(item.load) < stack.count) {
        throw Error(ErrorCode::over_limit,
                    fmt::format("{} carries too much to add up", quote(bag.name)));
      }
      const bool worn = entry.worn && bag.owner &&
                        (item.charm || (item.slot && filled_slots.insert(*item.slot).second));
      bag.insert({stack, entry.entry, worn}, item);
    }
    world_.edit(handle) = bag;
    if (bag.owner) report_excess(bag);
  }

  void report_excess(const Bag& bag) {
    const bool one_stack = world_.rules().stacks == Stacks::one;
    const auto over = [&](std::string what) {
      warn(fmt::format("{} {}; all of it was kept", quote(bag.name), what));
    };
    for (const Entry& entry : bag.in_order()) {
      const ItemDef& item = content_[entry.item];
      if (one_stack && entry.id != bag.entries_of(entry.item).front().id) continue;
      const std::int64_t held = one_stack ? bag.count(entry.item) : entry.count;
      if (held > item.stack) {
        over(fmt::format("holds {} of {}, {} more than the stack size of {}", held, quote(item.id),
                         held - item.stack, item.stack));
      }
    }
    const std::int64_t used = one_stack ? bag.different_items() : std::ssize(bag);
    if (bag.capacity != 0 && used > bag.capacity)
      over(fmt::format("fills {} of a capacity of {}", used, bag.capacity));
    if (const auto& limit = content_.inventory().limit; limit && bag.load() > limit->max) {
      over(fmt::format("carries {} of {}, over the limit of {}", bag.load().to_string(),
                       quote(limit->property), limit->max.to_string()));
    }
  }

  void restore_actor(ActorHandle handle, const SavedActor& saved) {
    Actor& actor = world_.edit(handle);
    actor.vitals = restore_vitals(saved.vitals);
    actor.base_stats = saved.base_stats;
    actor.position = saved.position;
    actor.facing = saved.facing;
    actor.aim = saved.aim;
    if (!saved.path.empty()) actor.path = std::make_shared<const std::vector<Vec3>>(saved.path);
    for (const std::int64_t id : saved.overlaps) {
      if (const ObjectHandle pickup = object_for(id)) actor.overlaps.push_back(pickup);
    }
    restore_timed(handle, saved);
    restore_screens(actor, saved);
    set_balances(world_, handle, saved.balances);
    for (const auto& [owner, stack] : now_currency_) {
      if (owner == handle)
        change_balance(world_, handle, content_[stack.item].balance, stack.count);
    }
    set_status_alarms(world_, {.actor = handle});
    refresh_speed(world_, handle);
  }

  void restore_timed(ActorHandle handle, const SavedActor& saved) {
    Actor& actor = world_.edit(handle);
    for (const auto& [id, ends] : saved.cooldowns)
      actor.cooldowns.push_back({content_.item(id), ends});
    for (const auto& [id, ends] : saved.buffs) {
      const ItemHandle item = content_.item(id);
      if (!content_[item].buff) continue;
      actor.buffs.push_back({item, ends});
      world_.set_alarm({ends, Alarm::For::actor, handle.index()});
    }
  }

  void restore_screens(Actor& actor, const SavedActor& saved) {
    const std::int64_t slots = std::ssize(actor.quick_slots);
    for (const auto& [id, slot] : saved.quick_slots) {
      const ItemHandle item = content_.item(id);
      if (slot < slots && world_[actor.bag].count(item) > 0) actor.quick_slots[slot] = item;
    }
    actor.selected_slot = saved.selected_slot < slots ? saved.selected_slot : 0;
    actor.inventory_open = saved.inventory_open && content_.inventory().enabled;
    actor.page = saved.page;
    if (saved.open_bag) actor.open_bag = find_bag(world_, *saved.open_bag);
    if (actor.open_bag) actor.open_title = saved.open_title;
    const ObjectHandle npc = saved.talking_to ? object_for(*saved.talking_to) : ObjectHandle();
    if (npc && world_[npc].fixture && world_[world_[npc].fixture].parts->npc) {
      actor.talking_to = npc;
      actor.next_line = saved.next_line;
    }
  }

  void restore_memory(const SavedGame& saved) {
    world_.edit_surroundings() = saved.surroundings;
    for (const Cloud& cloud : saved.surroundings.clouds)
      world_.set_alarm({cloud.ends, Alarm::For::clouds});
    world_.edit_memory() = {.script_state = saved.memory.script_state, .draws = saved.memory.draws};
    for (const ScriptTimer& timer : saved.memory.timers) {
      if (content_.project().defines(kScripts, timer.script)) {
        add_script_timer(world_, timer);
      } else {
        warn(fmt::format("a timer of script {} was dropped, because the script is gone",
                         quote(timer.script)));
      }
    }
  }

  ObjectHandle object_for(std::int64_t id) const {
    if (const auto found = dropped_.find(id); found != dropped_.end()) return found->second;
    const ObjectHandle placed = world_.find_object(id);
    return placed && placed.index() < content_.project().count(kObjects) ? placed : ObjectHandle();
  }

  void warn(std::string text) { warnings_.push_back(std::move(text)); }

  World& world_;
  Content& content_;
  std::map<std::int64_t, ObjectHandle> dropped_;
  std::vector<std::pair<ActorHandle, Stack>>
      now_currency_;  // Carried items that have become money.
  std::vector<std::string> warnings_;
};

}  // namespace

std::vector<std::string> restore(World& world, SavedGame saved) {
  require_items(world.content().project(), saved);
  return Restorer(world).run(saved);
}

}  // namespace satchel::sim
