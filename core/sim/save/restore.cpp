#include <fmt/format.h>

#include "base/json/json.h"
#include "base/text/text.h"
#include "sim/bags/equipment.h"
#include "sim/bags/ledger.h"
#include "sim/bags/moves.h"
#include "sim/combat/damage.h"
#include "sim/combat/effects.h"
#include "sim/economy/balances.h"
#include "sim/roguelike/knowledge.h"
#include "sim/save/save.h"
#include "sim/space/movement.h"
#include "sim/space/pickups.h"
#include "sim/space/respawn.h"
#include "sim/world/clock.h"
#include "sim/world/labels.h"
#include "sim/world/setup.h"

namespace satchel::sim {
namespace {

// Removes what the save merely remembers about items that the project no longer has, such as having
// seen them. Only an item that the save still holds should stop it from loading.
void forget_missing(const Project& project, SavedGame& saved) {
  const auto is_missing = [&](const auto& by_item) {
    return !project.defines(kItems, by_item.first);
  };
  for (Map<std::int64_t>* counts :
       {&saved.progress.known, &saved.progress.seen, &saved.progress.uses})
    std::erase_if(*counts, is_missing);
  std::erase_if(saved.progress.labels, is_missing);
  std::erase_if(saved.objects, [&](const SavedObject& object) {
    return object.placed_item && !project.defines(kItems, *object.placed_item);
  });
}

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

bool is_json(const std::string& text) {
  try {
    return parse_json(text).root().exists() && without_byte_order_mark(text) == text;
  } catch (const Error&) {
    return false;
  }
}

Vitals restore_vitals(const SavedVitals& saved) {
  Vitals vitals{saved.health};
  for (std::size_t index = 0; index < kStatuses.size(); ++index) {
    const auto found = saved.statuses.find(kStatuses.at(index));
    if (found == saved.statuses.end()) continue;
    vitals.statuses.at(index) = {.ends = found->second.ends,
                                 .next_damage = found->second.next_damage.value_or(kNever)};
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
      if (object.dropped_in) {
        restore_dropped(object);
      } else {
        restore_placed(object);
      }
    }
    world_.set_scene(scene);
    reset_object_alarms(world_);
    for (const SavedActor& actor : saved.actors) add_actor(world_, actor.name);
    for (const SavedBag& bag : saved.bags) restore_bag(bag);
    world_.for_each_actor([&](ActorHandle actor) { report_excess(world_[actor].bag); });
    world_.for_each_actor(
        [&](ActorHandle actor) { restore_actor(actor, saved.actors[actor.index()]); });
    restore_memory(saved);
    world_.edit_progress() = saved.progress;
    deal_appearances(world_);
    open_ledger(world_);
    update_all_overlaps(world_);
    return warnings_;
  }

 private:
  Stack stack_of(const SavedEntry& saved) {
    const auto narrow = [](std::int64_t value) { return static_cast<std::int32_t>(value); };
    const ItemHandle item = content_.item(saved.item);
    const Instance instance{
        .durability = saved.durability,
        .charge_progress = saved.charge_progress,
        .set = saved.set,
        .level = narrow(saved.level),
        .boost = narrow(saved.boost),
        .charges = narrow(saved.charges),
        .experience = narrow(saved.experience),
        .enchantment = saved.enchantment ? content_.item(*saved.enchantment) : ItemHandle(),
        .inner = saved.bag ? add_pouch(*saved.bag, item) : BagHandle(),
        .cursed = saved.cursed,
        .level_known = saved.level_known,
        .curse_known = saved.curse_known};
    return {.count = saved.count, .item = item, .instance = instance};
  }

  // Makes the empty bag inside a pouch. restore_bag fills it when it reaches that saved bag.
  BagHandle add_pouch(const std::string& name, ItemHandle item) {
    if (!content_[item].bag) {
      throw Error(ErrorCode::conflict,
                  fmt::format("the save has {} as a pouch; give it its `bag` back to load the save",
                              quote(content_[item].id)));
    }
    Bag inside;
    inside.name = name;
    inside.pouch = item;
    inside.capacity = content_[item].bag->capacity;
    const BagHandle added = world_.add(std::move(inside));
    pouches_[name] = added;
    return added;
  }

  // A dropped object takes the next free id, which differs only if the level has grown.
  void restore_dropped(const SavedObject& saved) {
    Object object{.position = saved.position.value_or(Vec3()),
                  .id = world_.next_object_id(),
                  .scene = content_.scenes.intern(*saved.dropped_in),
                  .active = saved.pile.has_value()};
    if (saved.pile) {
      const Stack units = stack_of(*saved.pile);
      object.pile = Pile::of(units, content_[units.item]);
      object.due = units.instance.inner ? kNever : saved.due.value_or(kNever);
      object.airborne = saved.velocity.has_value();
    }
    const ObjectHandle handle = world_.add(object);
    dropped_[saved.id] = handle;
    if (object.airborne) world_.edit_flights().push_back({handle, *saved.velocity, saved.floor});
  }

  void restore_placed(const SavedObject& saved) {
    const ObjectHandle handle = object_for(saved.id);
    if (!handle) return warn(fmt::format("object {} is no longer in the level", saved.id));
    const StaticObjectHandle static_object = world_[handle].static_object;
    const ItemHandle item = world_[handle].pile.item;
    if (saved.placed_item.value_or("") != (item ? content_[item].id : "") ||
        (!item && !static_object)) {
      return warn(
          fmt::format("{} is now something else, and starts afresh", object_label(world_, handle)));
    }
    world_.edit(handle, [&](Object& object) {
      object.active = saved.active;
      object.position = saved.position.value_or(object.position);
      object.pile.count = std::min(saved.count, object.pile.count);
      object.due = item ? saved.due.value_or(kNever) : kNever;
      object.taken_in_round = static_cast<std::int32_t>(saved.taken_in_round);
    });
    if (!static_object || !saved.vitals) return;
    StaticObject& restored = world_.edit(static_object);
    restored.open = saved.open;
    const double full = restored.vitals.health;
    restored.vitals = restore_vitals(*saved.vitals);
    if (saved.active && restored.vitals.health == 0) restored.vitals.health = full;
  }

  BagHandle bag_named(const std::string& name) {
    if (const auto pouch = pouches_.extract(name)) return pouch.mapped();
    if (const BagHandle bag = name.starts_with(kPouchPrefix) ? BagHandle() : find_bag(world_, name))
      return bag;
    if (name.starts_with(kContainerPrefix))
      warn(fmt::format("{} is no longer a container; its items are in a bag of that name",
                       quote(name)));
    Bag bag;
    bag.name = name;
    return world_.add(std::move(bag));
  }

  void restore_bag(const SavedBag& saved) {
    const BagHandle bag = bag_named(saved.name);
    const ActorHandle carrier = carrier_of(world_, bag);
    world_.edit(bag).clear();
    world_.edit(bag).next_entry = saved.next_entry;
    for (const SavedEntry& entry : saved.entries) {
      const Stack stack = stack_of(entry);
      const ItemDef& item = content_[stack.item];
      if (carrier && item.balance) {
        now_currency_.emplace_back(carrier, stack);
        continue;
      }
      if ((carrier || world_[bag].pouch) &&
          (Decimal::largest() - load_of(world_, root_of(world_, bag))).fits(item.load) <
              stack.count) {
        throw Error(ErrorCode::over_limit,
                    fmt::format("{} carries too much to add up", quote(saved.name)));
      }
      const bool worn = entry.worn && carrier &&
                        (item.charm || (item.slot && !worn_in(world_, carrier, *item.slot)));
      world_.edit(bag).insert({stack, entry.entry, worn, bag}, item);
      if (!stack.instance.inner) continue;
      world_.edit(bag).children.push_back(stack.instance.inner);
      world_.edit(stack.instance.inner).parent = bag;
    }
  }

  void report_excess(BagHandle bag) {
    const bool one_stack = world_.rules().stacks == Stacks::one;
    const auto over = [&](const Bag& in, const std::string& what) {
      warn(fmt::format("{} {}; all of it was kept", quote(in.name), what));
    };
    std::set<ItemHandle> counted_items;
    for (const Entry& entry : entries_in(world_, bag)) {
      if (one_stack && !counted_items.insert(entry.item).second) continue;
      const ItemDef& item = content_[entry.item];
      const std::int64_t held = one_stack ? holding(world_, bag, entry.item) : entry.count;
      if (held <= item.stack) continue;
      over(world_[bag], fmt::format("holds {} of {}, {} more than the stack size of {}", held,
                                    quote(item.id), held - item.stack, item.stack));
    }
    for_each_compartment(world_, bag, [&](const Bag& compartment) {
      if (is_over_capacity(world_, compartment))
        over(compartment, fmt::format("is over its capacity of {}", compartment.capacity));
    });
    if (const auto& limit = content_.inventory().limit;
        limit && load_of(world_, bag) > limit->max) {
      over(world_[bag],
           fmt::format("carries {} of {}, over the limit of {}", load_of(world_, bag).to_string(),
                       quote(limit->property), limit->max.to_string()));
    }
  }

  void restore_actor(ActorHandle handle, const SavedActor& saved) {
    Actor& actor = world_.edit(handle);
    actor.vitals = restore_vitals(saved.vitals);
    actor.armor = saved.armor;
    actor.base_stats = saved.base_stats;
    actor.position = saved.position;
    actor.facing = saved.facing;
    actor.aim = saved.aim;
    if (!saved.path.empty()) actor.path = std::make_shared<const std::vector<Vec3>>(saved.path);
    for (const std::int64_t id : saved.overlaps) {
      const ObjectHandle pickup = object_for(id);
      if (!pickup) continue;
      actor.overlaps.push_back(pickup);
      world_.note_meeting(handle, pickup);
    }
    restore_timed(handle, saved);
    restore_screens(actor, saved);
    open_balances(world_, handle, saved.balances);
    for (const auto& [owner, stack] : now_currency_) {
      if (owner == handle)
        change_balance(world_, handle, content_[stack.item].balance, stack.count);
    }
    set_status_alarms(world_, {.actor = handle});
    refresh_stats(world_, handle);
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
      if (slot < slots && holding(world_, actor.bag, item) > 0) actor.quick_slots[slot] = item;
    }
    actor.selected_slot = saved.selected_slot < slots ? saved.selected_slot : 0;
    actor.inventory_open = saved.inventory_open && content_.inventory().enabled;
    actor.page = saved.page;
    if (saved.open_bag) actor.open_bag = find_bag(world_, *saved.open_bag);
    if (actor.open_bag) actor.open_title = saved.open_title;
    const ObjectHandle npc = saved.talking_to ? object_for(*saved.talking_to) : ObjectHandle();
    if (npc && world_[npc].static_object && world_[world_[npc].static_object].parts->npc) {
      actor.talking_to = npc;
      actor.next_line = saved.next_line;
    }
  }

  void restore_memory(const SavedGame& saved) {
    if (!saved.memory.script_state.empty() && !is_json(saved.memory.script_state))
      throw Error(ErrorCode::invalid, "the save is damaged: its scripts' state is not JSON");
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
    return placed && !world_.was_dropped(placed) ? placed : ObjectHandle();
  }

  void warn(std::string text) { warnings_.push_back(std::move(text)); }

  World& world_;
  Content& content_;
  std::map<std::int64_t, ObjectHandle> dropped_;
  Map<BagHandle> pouches_;  // Made, but not yet filled.
  std::vector<std::pair<ActorHandle, Stack>>
      now_currency_;  // Carried items that the project has since made into a currency.
  std::vector<std::string> warnings_;
};

}  // namespace

std::vector<std::string> restore(World& world, SavedGame saved) {
  forget_missing(world.content().project(), saved);
  require_items(world.content().project(), saved);
  return Restorer(world).run(saved);
}

}  // namespace satchel::sim
