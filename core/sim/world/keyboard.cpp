#include "sim/world/keyboard.h"

#include "base/text/text.h"
#include "sim/bags/carrying.h"
#include "sim/bags/quick_slots.h"
#include "sim/bags/use.h"
#include "sim/combat/tools.h"
#include "sim/space/interaction.h"

namespace satchel::sim {
namespace {

// The inventory has a page for each category, and wraps round.
void turn_page(World& world, ActorHandle actor, std::int64_t by) {
  const std::int64_t pages =
      std::max<std::int64_t>(1, std::ssize(world.content().inventory().categories));
  Actor& self = world.edit(actor);
  self.page = (self.page + pages + by) % pages;
  world.emit({.type = EventType::pageTurned, .actor = self.name, .index = self.page});
}

void use_selected(World& world, ActorHandle actor) {
  const Actor& self = world[actor];
  if (self.quick_slots.empty()) return;
  if (const ItemHandle item = self.quick_slots[self.selected_slot])
    use(world, actor, owned_entry(world, actor, item));
}

}  // namespace

void press_key(World& world, ActorHandle actor, std::string_view key) {
  const KeyRules& keys = world.rules().keys;
  const bool open = world[actor].inventory_open;
  const auto is = [&](std::string_view bound) { return equal_ignoring_case(key, bound); };
  if (is(world.content().inventory().key)) return show_inventory(world, actor, !open);
  if (open && is(keys.previous_page)) return turn_page(world, actor, -1);
  if (open && is(keys.next_page)) return turn_page(world, actor, 1);
  if (is(keys.interact)) return interact(world, actor);
  if (is(keys.next_slot)) return select_next_quick_slot(world, actor);
  if (is(keys.use_slot)) return use_selected(world, actor);
  if (const auto tool = is(keys.tool) ? worn_tool(world, actor) : std::nullopt)
    cast(world, actor, *tool);
}

}  // namespace satchel::sim
