#include "sim/combat/tools.h"

#include <fmt/format.h>

#include <numbers>

#include "base/text/text.h"
#include "sim/bags/moves.h"
#include "sim/bags/use.h"
#include "sim/combat/charges.h"
#include "sim/combat/damage.h"
#include "sim/roguelike/knowledge.h"
#include "sim/space/reach.h"
#include "sim/space/terrain.h"

namespace satchel::sim {
namespace {

constexpr std::string_view kFire = "fire";
constexpr double kPuddleDepth = 0.1;
constexpr std::size_t kMaxMarks = 10'000;

double ground_distance(Vec3 from, Vec3 to) { return Vec3{to.x - from.x, to.y - from.y}.length(); }

// Hits every actor, then every object in id order, whose box is nearer than `radius`. Damage
// falls off in a straight line, from `amount` at the centre to nothing at the radius.
void blast(World& world, Vec3 centre, double radius, std::string_view kind, double amount) {
  const auto strike = [&](DamageTarget target, const Box& box) {
    const double distance = distance_to(box, centre);
    if (distance < radius - kTolerance) hit(world, target, kind, amount * (1 - distance / radius));
  };
  world.for_each_actor([&](ActorHandle actor) {
    strike({.actor = actor}, Box::around(world[actor].position, world.rules().player.size));
  });
  std::vector<StaticObjectHandle> near;
  world.static_objects_near(Box::around(centre, radius), [&](StaticObjectHandle static_object) {
    if (can_be_hit(world[static_object])) near.push_back(static_object);
  });
  std::ranges::sort(near);
  for (const StaticObjectHandle static_object : near) {
    const Object& object = world[world[static_object].object];
    strike({.static_object = static_object}, Box::around(object.position, object.size));
  }
}

// Flammable puddles that the fire touches burn away, and light what is in them.
void ignite_puddles(World& world, std::string_view scene, Vec3 centre, double radius) {
  const std::vector<std::string>& flammable = world.rules().world.flammable_fluids;
  const auto catches = [&](const Puddle& puddle) {
    return puddle.scene == scene && std::ranges::find(flammable, puddle.fluid) != flammable.end() &&
           ground_distance(centre, puddle.position) < radius + radius_of(puddle);
  };
  std::vector<Puddle> burnt;
  std::ranges::copy_if(world.state().surroundings.get().puddles, std::back_inserter(burnt),
                       catches);
  if (!burnt.empty()) std::erase_if(world.edit_surroundings().puddles, catches);
  for (const Puddle& puddle : burnt) blast(world, puddle.position, radius_of(puddle), kFire, 0);
}

// A fluid that is also a damage kind, as water is, causes that kind's statuses in its puddle.
void pour(World& world, const Puddle& spilt) {
  std::vector<Puddle>& puddles = world.edit_surroundings().puddles;
  auto puddle = std::ranges::find_if(puddles, [&](const Puddle& old) {
    return old.scene == spilt.scene && old.fluid == spilt.fluid &&
           ground_distance(old.position, spilt.position) <= radius_of(old);
  });
  if (puddle == puddles.end()) {
    puddle = puddles.insert(puddle, spilt);
  } else {
    puddle->volume += spilt.volume;
  }
  if (std::ranges::find(kDamageKinds, spilt.fluid) != kDamageKinds.end()) {
    blast(world, puddle->position, radius_of(*puddle), spilt.fluid, 0);
  }
}

void land(World& world, const Cast& cast, Vec3 at) {
  const std::string scene(world.content().scenes[world.state().scene]);
  blast(world, at, cast.radius, cast.kind, cast.amount);
  if (cast.kind == kFire) ignite_puddles(world, scene, at, cast.radius);
  if (cast.fluid && cast.fluid_volume > 0) pour(world, {scene, *cast.fluid, at, cast.fluid_volume});
  if (cast.terrain != TerrainEdit::none)
    reshape(world.edit_surroundings().heights[scene], cast, at);
  if (cast.smoke > 0) {
    const Tick ends =
        world.tick() + std::max<Tick>(1, world.content().ticks(world.rules().world.smoke_seconds));
    world.edit_surroundings().clouds.push_back({scene, at, cast.smoke, ends});
    world.set_alarm({ends, Alarm::For::clouds});
  }
  const Surroundings& left = world.state().surroundings.get();
  if (left.puddles.size() + left.clouds.size() > kMaxMarks) {
    throw Error(ErrorCode::too_large,
                fmt::format("a session holds at most {} puddles and clouds", kMaxMarks));
  }
}

void require_ready(const World& world, ActorHandle actor, const Entry& tool) {
  const ItemDef& item = world[tool.item];
  if (!item.cast)
    throw Error(ErrorCode::no_effect, fmt::format("{} is not a tool", quote(item.id)));
  if (item.is_wearable() && !tool.worn)
    throw Error(ErrorCode::blocked, fmt::format("{} must be worn first", quote(item.id)));
  for (const auto& [cooling, ends] : world[actor].cooldowns) {
    if (cooling != tool.item || ends <= world.tick()) continue;
    throw Error(ErrorCode::cooldown, fmt::format("{} is ready in {}", quote(item.id),
                                                 counted(ends - world.tick(), "tick")));
  }
  require_charge(world, tool);
  if (!item.cast->ammo) return;
  const Move ammo{world.content().item(*item.cast->ammo), 1, Cause::ammo, {world[actor].bag}};
  if (const Plan plan = plan_move(world, ammo); plan.count == 0) throw explain(world, ammo, plan);
}

void start_cooldown(World& world, ActorHandle actor, ItemHandle tool) {
  std::vector<TimedItem>& cooldowns = world.edit(actor).cooldowns;
  std::erase_if(cooldowns,
                [&](const TimedItem& cooldown) { return cooldown.ends <= world.tick(); });
  cooldowns.push_back({tool, world.tick() + world.content().ticks(world[tool].cast->cooldown)});
}

}  // namespace

double radius_of(const Puddle& puddle) {
  return std::sqrt(puddle.volume / (kPuddleDepth * std::numbers::pi));
}

std::optional<Entry> worn_tool(const World& world, ActorHandle actor) {
  for (const Entry& entry : worn_by(world, actor)) {
    if (world[entry.item].cast) return entry;
  }
  return std::nullopt;
}

void cast(World& world, ActorHandle actor, const Entry& tool) {
  require_alive(world, actor);
  require_ready(world, actor, tool);
  const ItemDef& item = world[tool.item];
  const Cast& spell = *item.cast;
  const Actor& self = world[actor];
  const double clear_of_self =
      spell.radius + world.rules().player.size.width + world.rules().player.size.depth;
  const Vec3 at =
      self.aim.value_or(self.position + self.facing * std::min(spell.range, clear_of_self));
  if (const double distance = (at - self.position).length(); distance > spell.range + kTolerance) {
    throw Error(ErrorCode::blocked, fmt::format("the aim is {:g} away, and the range of {} is {}",
                                                distance, quote(item.id), spell.range));
  }
  start_cooldown(world, actor, tool.item);
  spend_charge(world, actor, tool);
  count_uses(world, tool.item, 1);
  if (spell.ammo)
    move_items(world, {world.content().item(*spell.ammo), 1, Cause::ammo, {self.bag}});
  world.emit({.type = EventType::toolCast,
              .actor = self.name,
              .item = item.id,
              .position = at,
              .name = spell.kind,
              .effect = spell.effect ? std::string_view(*spell.effect) : "",
              .sound = spell.sound ? std::string_view(*spell.sound) : ""});
  land(world, spell, at);
  world.spend(&TurnCosts::cast);
}

}  // namespace satchel::sim
