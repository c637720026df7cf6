#include "sim/world/actions.h"

#include "sim/bags/equipment.h"
#include "sim/bags/moves.h"
#include "sim/bags/use.h"
#include "sim/combat/throwing.h"
#include "sim/combat/tools.h"
#include "sim/economy/alchemy.h"
#include "sim/roguelike/instances.h"

namespace satchel::sim {
namespace {

bool succeeds(World& world, const std::function<void()>& attempt) {
  bool done = true;
  try {
    attempt();
  } catch (const Error&) {
    done = false;
  }
  world.rollback();
  world.forget_events();
  return done;
}

bool can_use(World& world, ActorHandle actor, const Entry& entry) {
  const ItemDef& item = world[entry.item];
  if (item.enhance) {
    return std::ranges::any_of(entries_in(world, world[actor].bag), [&](const Entry& target) {
      return succeeds(world, [&] { use_on(world, actor, entry, target); });
    });
  }
  // For some items, using them only wears or casts them. Those are listed as `equip` and `cast`, so
  // they are not listed as `use` as well.
  const bool wears_it = item.is_wearable() && !(entry.worn && has_effect(item));
  const bool casts_it = !item.is_wearable() && item.cast && !has_effect(item);
  const bool is_its_own = item.consumed || !(wears_it || casts_it);
  return is_its_own && succeeds(world, [&] { use(world, actor, entry); });
}

bool can(World& world, ActorHandle actor, const Entry& entry, Action action) {
  const ItemDef& item = world[entry.item];
  switch (action) {
    case Action::use:
      return can_use(world, actor, entry);
    case Action::cast:
      return succeeds(world, [&] {
        world.edit(actor).aim.reset();
        cast(world, actor, entry);
      });
    case Action::equip:
      return !entry.worn && succeeds(world, [&] { equip(world, actor, entry); });
    case Action::unequip:
      return entry.worn && succeeds(world, [&] { unequip(world, actor, entry); });
    case Action::drop:
      return succeeds(world, [&] { drop(world, actor, move_of(entry, entry.count, Cause::drop)); });
    case Action::toss:
      return succeeds(world, [&] { throw_item(world, actor, entry, world[actor].position); });
    case Action::split:
      return succeeds(world, [&] { split(world, entry, 1); });
    case Action::upgrade:
      return item.upgrade && item.upgrade->energy + item.upgrade->energy_per_level > 0 &&
             succeeds(world, [&] { upgrade(world, actor, entry, true); });
    case Action::scrap:
      break;
  }
  return succeeds(world, [&] { scrap(world, actor, entry, 1); });
}

}  // namespace

Actions actions_of(World& world, ActorHandle actor, const Entry& entry) {
  Actions actions;
  for (std::size_t index = 0; index < kNamesOf<Action>.size(); ++index) {
    if (can(world, actor, entry, static_cast<Action>(index)))
      actions.possible.push_back(static_cast<Action>(index));
  }
  const ItemDef& item = world[entry.item];
  std::vector<Action> preferred{Action::use, Action::cast, Action::equip};
  if (item.thrown) preferred.insert(preferred.begin(), Action::toss);
  if (item.default_action) preferred.insert(preferred.begin(), *item.default_action);
  const auto usual = std::ranges::find_first_of(preferred, actions.possible);
  if (usual != preferred.end()) actions.usual = *usual;
  return actions;
}

}  // namespace satchel::sim
