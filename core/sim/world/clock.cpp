#include "sim/world/clock.h"

#include "base/text/text.h"
#include "sim/combat/charges.h"
#include "sim/combat/damage.h"
#include "sim/combat/effects.h"
#include "sim/space/ground.h"
#include "sim/space/magnet.h"
#include "sim/space/movement.h"
#include "sim/space/pickups.h"
#include "sim/space/respawn.h"

namespace satchel::sim {
namespace {

constexpr std::size_t kMaxScriptTimers = 10'000;

void run_script_timers(World& world) {
  const std::vector<ScriptTimer>& timers = world.state().memory.get().timers;
  while (!timers.empty() && timers.front().due <= world.tick()) {
    const ScriptTimer timer = timers.front();
    std::vector<ScriptTimer>& remaining = world.edit_memory().timers;
    remaining.erase(remaining.begin());
    world.hooks()->run(world, timer);
  }
}

void answer(World& world, const Alarm& alarm) {
  switch (alarm.what) {
    case Alarm::For::actor:
      end_buffs(world, ActorHandle(alarm.index), world.tick());
      decay_health(world, ActorHandle(alarm.index));
      return update_statuses(world, {.actor = ActorHandle(alarm.index)});
    case Alarm::For::static_object:
      return update_statuses(world, {.static_object = StaticObjectHandle(alarm.index)});
    case Alarm::For::pickup:
      return answer_pickup_alarm(world, ObjectHandle(alarm.index));
    case Alarm::For::clouds:
      std::erase_if(world.edit_surroundings().clouds,
                    [&](const Cloud& cloud) { return cloud.ends <= world.tick(); });
      return;
    case Alarm::For::scripts:
      return run_script_timers(world);
  }
}

void run_tick(World& world) {
  world.set_tick(world.tick() + 1);
  const std::uint64_t activity = world.activity();
  while (const std::optional<Alarm> alarm = world.take_due_alarm()) answer(world, *alarm);
  fly(world);
  world.for_each_actor([&](ActorHandle actor) { recharge(world, actor); });
  world.for_each_actor([&](ActorHandle actor) { walk(world, actor); });
  world.for_each_actor([&](ActorHandle actor) { pull_with_magnets(world, actor); });
  if (world.activity() != activity) update_all_overlaps(world);
  world.for_each_actor([&](ActorHandle actor) { collect_on_touch(world, actor); });
  world.settle();
}

// Whether it is worth waiting for this actor to finish its path. If its speed is 0, that is so only
// while it has a buff or a status, because the speed may come back when that ends.
bool may_arrive(const World& world, ActorHandle walker) {
  const Actor& actor = world[walker];
  return actor.path && (actor.derived.step > 0 ||
                        (actor.is_alive() &&
                         (!actor.buffs.empty() || !statuses_of(world, actor.vitals).empty())));
}

}  // namespace

void pass_time(World& world, const Pace& pace) {
  const Tick end = world.tick() + pace.ticks;
  while (world.tick() < end && (!pace.walker || may_arrive(world, pace.walker))) {
    const std::uint64_t activity = world.activity();
    run_tick(world);
    if (world.activity() != activity) {
      if (pace.observer) pace.observer();
      continue;
    }
    // Until the next alarm, every tick would be like this one.
    world.set_tick(std::min(end, world.next_alarm() - 1));
  }
}

void add_script_timer(World& world, ScriptTimer timer) {
  std::vector<ScriptTimer>& timers = world.edit_memory().timers;
  if (timers.size() == kMaxScriptTimers) {
    throw Error(ErrorCode::too_large, counted(kMaxScriptTimers, "timer") + " are already waiting");
  }
  timer.due = std::max(timer.due, world.tick() + 1);
  world.set_alarm({timer.due, Alarm::For::scripts});
  const auto place = std::ranges::upper_bound(timers, timer.due, {}, &ScriptTimer::due);
  timers.insert(place, std::move(timer));
}

}  // namespace satchel::sim
