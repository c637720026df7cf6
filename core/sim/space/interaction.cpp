#include "sim/space/interaction.h"

#include <fmt/format.h>

#include "base/text/text.h"
#include "sim/bags/moves.h"
#include "sim/bags/use.h"
#include "sim/roguelike/knowledge.h"
#include "sim/space/pickups.h"
#include "sim/space/reach.h"
#include "sim/world/labels.h"
#include "sim/world/setup.h"

namespace satchel::sim {
namespace {

enum class FocusKind : std::uint8_t { none, npc, pickup, door, container, exit };

// When several things are in reach, interacting acts on the kind that comes first here.
constexpr std::array kFocusPriority{FocusKind::npc, FocusKind::pickup, FocusKind::door,
                                    FocusKind::container, FocusKind::exit};

// The thing that interacting would act on.
struct Focus {
  FocusKind role = FocusKind::none;
  ObjectHandle object;

  // The lowest rank wins. Between two things of one kind, that is the one with the lower id.
  std::pair<std::ptrdiff_t, ObjectHandle> rank() const {
    return {std::ranges::find(kFocusPriority, role) - kFocusPriority.begin(), object};
  }
};

FocusKind role_of(const StaticObject& static_object) {
  const SceneObject& parts = *static_object.parts;
  if (parts.npc) return FocusKind::npc;
  if (parts.door && !static_object.open) return FocusKind::door;
  if (parts.container) return FocusKind::container;
  return parts.exit ? FocusKind::exit : FocusKind::none;
}

Focus focus_of(const World& world, ActorHandle actor) {
  const Actor& self = world[actor];
  if (self.talking_to) return {FocusKind::npc, self.talking_to};
  Focus best;
  if (const ObjectHandle pickup = pickup_for_key(world, actor)) best = {FocusKind::pickup, pickup};
  world.static_objects_near(reach_box(world, self.position), [&](StaticObjectHandle static_object) {
    const Focus candidate{role_of(world[static_object]), world[static_object].object};
    if (candidate.rank() < best.rank() &&
        is_in_reach(world, self.position, world[candidate.object]))
      best = candidate;
  });
  return best;
}

const SceneObject& parts_of(const World& world, ObjectHandle object) {
  return *world[world[object].static_object].parts;
}

void end_conversation(World& world, ActorHandle actor) {
  if (!world[actor].talking_to) return;
  Actor& self = world.edit(actor);
  world.emit({.type = EventType::conversationEnded,
              .actor = self.name,
              .object = world[self.talking_to].id});
  self.talking_to = {};
  self.next_line = 0;
}

void talk(World& world, ActorHandle actor, ObjectHandle npc) {
  const std::vector<std::string>& lines = parts_of(world, npc).npc->lines;
  if (world[actor].next_line >= std::ssize(lines)) return end_conversation(world, actor);
  Actor& self = world.edit(actor);
  self.talking_to = npc;
  world.emit({.type = EventType::npcSpoke,
              .actor = self.name,
              .object = world[npc].id,
              .text = lines[self.next_line++]});
}

void open_door(World& world, ActorHandle actor, ObjectHandle object) {
  const Door& door = *parts_of(world, object).door;
  if (door.key) {
    const ItemHandle key = world.content().item(*door.key);
    if (holding(world, world[actor].bag, key) == 0) {
      throw Error(ErrorCode::locked, fmt::format("{} needs {}", object_label(world, object, "door"),
                                                 quote(*door.key)));
    }
    if (door.consume) move_items(world, {key, 1, Cause::door, {world[actor].bag}});
  }
  world.edit(world[object].static_object).open = true;
  world.emit(
      {.type = EventType::doorOpened, .actor = world[actor].name, .object = world[object].id});
}

void toggle_container(World& world, ActorHandle actor, ObjectHandle object) {
  const BagHandle bag = world[world[object].static_object].bag;
  if (world[actor].open_bag == bag) return close_container(world, actor);
  const SceneObject& parts = parts_of(world, object);
  const std::string& title = parts.container->title;
  world.edit(world[object].static_object).open = true;
  open_container(world, actor, bag, title.empty() ? parts.name.value_or("") : title);
}

void take_exit(World& world, ActorHandle actor, ObjectHandle object) {
  world.emit(
      {.type = EventType::exitTaken, .actor = world[actor].name, .object = world[object].id});
  if (const auto& to = parts_of(world, object).exit->to)
    change_scene(world, find_scene(world, *to));
}

std::string pickup_prompt(const World& world, const Object& pickup) {
  const std::string name = name_shown(world, pickup.pile.item);
  if (trim(name).empty()) return "";
  return replace_all(
      pickup.prompt ? world.content().texts[pickup.prompt] : world.rules().pickup.prompt, "{name}",
      name);
}

std::string prompt_text(const World& world, Focus focus) {
  switch (focus.role) {
    case FocusKind::npc:
      return parts_of(world, focus.object).npc->prompt;
    case FocusKind::pickup:
      return pickup_prompt(world, world[focus.object]);
    case FocusKind::door:
      return parts_of(world, focus.object).door->prompt;
    case FocusKind::container:
      return parts_of(world, focus.object).container->prompt;
    case FocusKind::exit:
      return parts_of(world, focus.object).exit->prompt;
    case FocusKind::none:
      break;
  }
  return "";
}

void announce_container(World& world, EventType type, ActorHandle actor) {
  const Actor& self = world[actor];
  Event event{.type = type, .actor = self.name, .text = self.open_title};
  if (const ObjectHandle object = world[self.open_bag].container) event.object = world[object].id;
  world.emit(event);
}

}  // namespace

void interact(World& world, ActorHandle actor) {
  const auto [role, object] = focus_of(world, actor);
  if (role == FocusKind::none) return;
  require_alive(world, actor);
  if (!world[actor].talking_to) {
    world.emit(
        {.type = EventType::interact, .actor = world[actor].name, .object = world[object].id});
  }
  switch (role) {
    case FocusKind::npc:
      return talk(world, actor, object);
    case FocusKind::pickup:
      return collect_by_key(world, actor, object);
    case FocusKind::door:
      return open_door(world, actor, object);
    case FocusKind::container:
      return toggle_container(world, actor, object);
    default:
      return take_exit(world, actor, object);
  }
}

ObjectHandle object_in_focus(const World& world, ActorHandle actor) {
  return focus_of(world, actor).object;
}

std::optional<std::string> prompt_for(const World& world, ActorHandle actor) {
  std::string text = prompt_text(world, focus_of(world, actor));
  return text.empty() ? std::nullopt : std::optional(std::move(text));
}

void leave_behind(World& world, ActorHandle actor) {
  const Actor& self = world[actor];
  const auto is_gone = [&](ObjectHandle object) {
    return !world[object].active || world[object].scene != world.state().scene ||
           !is_in_reach(world, self.position, world[object]);
  };
  if (self.talking_to && is_gone(self.talking_to)) end_conversation(world, actor);
  if (self.open_bag && world[self.open_bag].container &&
      !world[world[self.open_bag].container].active)
    close_container(world, actor);
}

void open_container(World& world, ActorHandle actor, BagHandle bag, std::string title) {
  close_container(world, actor);
  world.edit(actor).open_bag = bag;
  world.edit(actor).open_title = std::move(title);
  announce_container(world, EventType::containerOpened, actor);
}

void close_container(World& world, ActorHandle actor) {
  if (!world[actor].open_bag) return;
  announce_container(world, EventType::containerClosed, actor);
  world.edit(actor).open_bag = {};
  world.edit(actor).open_title.clear();
}

void show_inventory(World& world, ActorHandle actor, bool open) {
  if (!world.content().inventory().enabled || world[actor].inventory_open == open) return;
  world.edit(actor).inventory_open = open;
  world.emit({.type = open ? EventType::inventoryOpened : EventType::inventoryClosed,
              .actor = world[actor].name});
}

}  // namespace satchel::sim
