#include "protocol/views/state_view.h"

#include "sim/bags/carrying.h"
#include "sim/combat/damage.h"
#include "sim/combat/effects.h"
#include "sim/economy/balances.h"
#include "sim/roguelike/knowledge.h"
#include "sim/space/interaction.h"

namespace satchel::protocol {
namespace {

using namespace sim;

Counts ticks_left(const World& world, const std::vector<TimedItem>& timed) {
  Counts left;
  for (const auto& [item, ends] : timed) {
    if (ends > world.tick()) left[world[item].id] = ends - world.tick();
  }
  return left;
}

Map<ActorView> view_actors(const World& world) {
  Map<ActorView> views;
  world.for_each_actor(
      [&](ActorHandle actor) { views.emplace(world[actor].name, view_actor(world, actor)); });
  return views;
}

Counts view_ground(const World& world) {
  Counts ground;
  for (const Object& object : world.state().objects) {
    if (object.scene != world.state().scene || object.pile.count == 0) continue;
    std::int64_t& total = ground[world[object.pile.item].id];
    total += std::min(object.pile.count, INT64_MAX - total);
  }
  return ground;
}

Map<ObjectView> view_objects(const World& world) {
  Map<ObjectView> views;
  for (const Object& object : world.state().objects) {
    if (object.scene != world.state().scene) continue;
    ObjectView& view =
        views[std::to_string(object.id)] = {object.position, object.active, object.pile.count};
    if (object.pile.count > 0) view.item = world[object.pile.item].id;
    view.airborne = object.airborne;
    if (!object.static_object) continue;
    const StaticObject& static_object = world[object.static_object];
    view.open = static_object.open;
    if (static_object.parts->health) view.health = static_object.vitals.health;
    view.statuses = statuses_of(world, static_object.vitals);
  }
  return views;
}

Map<Counts> view_bags(const World& world) {
  Map<Counts> views;
  for (std::size_t index = 0; index < world.state().bags.size(); ++index) {
    const BagHandle bag(index);
    const bool is_shown = world[bag].pouch ? static_cast<bool>(world[bag].parent)
                                           : world[bag].is_outermost() && !world[bag].owner;
    if (is_shown) views[world[bag].name] = contents_of(world, bag);
  }
  return views;
}

template <class Checkpoint>
std::vector<Checkpoint> in_scene(std::vector<Checkpoint> marks, std::string_view scene) {
  std::erase_if(marks, [&](const Checkpoint& mark) { return mark.scene != scene; });
  return marks;
}

}  // namespace

std::vector<EntryView> view_entries(const World& world, BagHandle bag) {
  std::vector<EntryView> views;
  for (const Entry& entry : entries_in(world, bag)) {
    const ItemDef& item = world[entry.item];
    views.push_back({SavedEntry::of(world, entry), title_of(world, entry), world[entry.bag].name,
                     item.charges ? item.charges->max_at(entry.instance.level) : 0});
  }
  return views;
}

ActorView view_actor(const World& world, ActorHandle handle) {
  const Actor& actor = world[handle];
  ActorView view{.position = actor.position,
                 .health = actor.vitals.health,
                 .armor = actor.armor,
                 .items = contents_of(world, actor.bag),
                 .balances = balances_of(world, handle),
                 .selected_slot = actor.selected_slot,
                 .stats = stats_of(world, handle),
                 .statuses = statuses_of(world, actor.vitals),
                 .buffs = ticks_left(world, actor.buffs),
                 .cooldowns = ticks_left(world, actor.cooldowns),
                 .prompt = prompt_for(world, handle),
                 .inventory_open = actor.inventory_open,
                 .page = actor.page,
                 .moving = actor.path != nullptr,
                 .entries = view_entries(world, actor.bag)};
  if (const auto& limit = world.content().inventory().limit)
    view.totals[limit->property] = load_of(world, actor.bag);
  for (const Entry& entry : worn_by(world, handle)) {
    const ItemDef& item = world[entry.item];
    if (!item.charm) view.equipped[*item.slot] = item.id;
  }
  for (const ItemHandle item : actor.quick_slots) {
    view.quick_slots.push_back(item ? std::optional(world[item].id) : std::nullopt);
  }
  if (actor.open_bag) view.container = {world[actor.open_bag].name, actor.open_title};
  if (actor.talking_to) view.talking_to = world[actor.talking_to].id;
  return view;
}

StateView view_state(const World& world, const std::function<bool(std::string_view)>& wanted) {
  const std::string_view scene = world.content().scenes[world.state().scene];
  const Surroundings& around = world.state().surroundings.get();
  const std::string& script_state = world.state().memory.get().script_state;
  StateView view;
  if (wanted("hash")) view.hash = capture(world, SaveScope::everything).digest().hex();
  if (wanted("scene")) view.scene = scene;
  if (wanted("round")) view.round = world.state().progress.get().round;
  if (wanted("player")) view.player = view_actor(world, kPlayer);
  if (wanted("actors")) view.actors = view_actors(world);
  if (wanted("ground")) view.ground = view_ground(world);
  if (wanted("objects")) view.objects = view_objects(world);
  if (wanted("bags")) view.bags = view_bags(world);
  if (wanted("terrain")) {
    const auto heights = around.heights.find(scene);
    view.terrain = heights == around.heights.end() ? Map<double>() : heights->second;
  }
  if (wanted("fluids")) view.fluids = in_scene(around.puddles, scene);
  if (wanted("smoke")) view.smoke = in_scene(around.clouds, scene);
  if (wanted("script")) view.script = {script_state.empty() ? "{}" : script_state};
  return view;
}

void ScreenView::describe(Fields<ScreenView>& fields) {
  fields.add("bag", &ScreenView::bag, "The bag on show");
  fields.add("title", &ScreenView::title, "Its title");
}

void EntryView::describe(Fields<EntryView>& fields) {
  SavedEntry::describe(fields);
  fields.add("title", &EntryView::title, "As the player knows it");
  fields.add("in", &EntryView::in, "The bag or pouch that it is in");
  fields.add("max_charges", &EntryView::max_charges, "At its level").omit_default();
}

void ActorView::describe(Fields<ActorView>& fields) {
  fields.add("position", &ActorView::position, "Its centre");
  fields.add("health", &ActorView::health, "Health left");
  fields.add("armor", &ActorView::armor, "Armour points");
  fields.add("items", &ActorView::items, "All that it carries, worn or not").refers_to(kItems);
  fields.add("balances", &ActorView::balances, "Those above 0").refers_to(kCurrencies);
  fields.add("totals", &ActorView::totals, "The property that the inventory limit sums");
  fields.add("equipped", &ActorView::equipped, "What is worn in each filled slot")
      .refers_to(kSlots)
      .sparse();
  fields.add("quick_slots", &ActorView::quick_slots, "An item id, or null, for each");
  fields.add("selected_slot", &ActorView::selected_slot, "From 0");
  fields.add("stats", &ActorView::stats, "With bonuses, buffs and statuses applied");
  fields.add("statuses", &ActorView::statuses, "Ticks left").one_of(kStatuses);
  fields.add("buffs", &ActorView::buffs, "Ticks left").refers_to(kItems);
  fields.add("cooldowns", &ActorView::cooldowns, "Ticks until each tool is ready")
      .refers_to(kItems);
  fields.add("prompt", &ActorView::prompt, "For what play.interact would act on");
  fields.add("inventory_open", &ActorView::inventory_open, "Whether the inventory screen is open");
  fields.add("page", &ActorView::page, "Of the inventory: an index into the categories");
  fields.add("container", &ActorView::container, "The container screen, if one is open");
  fields.add("talking_to", &ActorView::talking_to, "The NPC of a running conversation");
  fields.add("moving", &ActorView::moving, "Whether it has a path to finish");
  fields.add("entries", &ActorView::entries, "The stacks in its bag, oldest first");
}

void ObjectView::describe(Fields<ObjectView>& fields) {
  fields.add("position", &ObjectView::position, "Its centre");
  fields.add("active", &ObjectView::active, "False once collected or defeated");
  fields.add("count", &ObjectView::count, "Units in its pile");
  fields.add("open", &ObjectView::open, "Whether the door or container has been opened");
  fields.add("item", &ObjectView::item, "What its pile is of").omit_default();
  fields.add("health", &ObjectView::health, "Health left").omit_default();
  fields.add("statuses", &ObjectView::statuses, "Ticks left").one_of(kStatuses).omit_default();
  fields.add("airborne", &ObjectView::airborne, "Whether it has yet to land").omit_default();
}

void StateView::describe(Fields<StateView>& fields) {
  PlayResult::describe(fields);
  const auto part = [&](std::string_view name, auto member, std::string_view description) {
    return fields.add(name, member, description).omit_default();
  };
  part("hash", &StateView::hash, "Of the whole state; the same on every run and machine");
  part("scene", &StateView::scene, "The scene in play");
  part("round", &StateView::round, "From 1");
  part("player", &StateView::player, "The actor named player");
  part("actors", &StateView::actors, "Everyone, by name, in the same shape");
  part("ground", &StateView::ground, "Units in this scene's active pickups").refers_to(kItems);
  part("objects", &StateView::objects, "This scene's, by id");
  part("bags", &StateView::bags, "Containers, named bags, and the pouches in any bag")
      .refers_to(kItems);
  part("terrain", &StateView::terrain, "Height by cell, such as \"3,-1\", where it is not 0")
      .sparse();
  part("fluids", &StateView::fluids, "This scene's puddles");
  part("smoke", &StateView::smoke, "This scene's clouds");
  part("script", &StateView::script, "The scripts' `state` table");
}

}  // namespace satchel::protocol
