#include "analysis/replay/player.h"

#include <fmt/format.h>

#include "analysis/wording.h"
#include "sim/bags/carrying.h"
#include "sim/bags/move_plan.h"
#include "sim/space/pickups.h"

namespace satchel::analysis {
namespace {

bool is_for_lack_of_room(const Error& error) {
  return error.code == ErrorCode::bag_full || error.code == ErrorCode::over_limit;
}

// Of these, as many as the bag has room for, and at least one.
std::int64_t batch_of(const World& world, std::string_view item, std::int64_t count) {
  const sim::Move move{world.content().item(item), count,
                       sim::Cause::give,           {},
                       {world[sim::kPlayer].bag},  sim::Fit::what_fits};
  return std::max<std::int64_t>(plan_move(world, move).count, 1);
}

std::vector<ObjectHandle> shops_of(const World& world) {
  std::vector<ObjectHandle> shops;
  for (const sim::StaticObject& fixture : world.state().static_objects) {
    if (fixture.parts->shop && world[fixture.object].active) shops.push_back(fixture.object);
  }
  return shops;
}

std::vector<Need> without_places(const Net& net, std::vector<Need> needs) {
  std::erase_if(needs, [&](const Need& need) { return net.is_place(need.resource); });
  return needs;
}

}  // namespace

std::string doing(const World& world, const Net& net, const Step& step) {
  const Move& move = net[step.move];
  const std::string what =
      step.times > 1 ? fmt::format("{} of {}", step.times, bare(move.item)) : bare(move.item);
  const std::vector<Need> needs = without_places(net, move.needs);
  switch (move.kind) {
    case Move::Kind::clear:
      return "opening " + label_of(world, move.object) +
             (needs.empty() ? "" : " with " + bare(net[needs.front().resource].name));
    case Move::Kind::defeat:
      return "breaking " + label_of(world, move.object);
    case Move::Kind::pull:
      return fmt::format("pulling in {} with {}", label_of(world, move.object), what);
    case Move::Kind::travel:
    case Move::Kind::finish:
      return "taking " + label_of(world, move.object);
    case Move::Kind::buy:
      return fmt::format("buying {} at {}", what, label_of(world, move.object));
    case Move::Kind::sell:
      return "selling " + what;
    case Move::Kind::scrap:
      return "scrapping " + what;
    case Move::Kind::craft:
      return "crafting " + bare(move.item) +
             (step.times > 1 ? fmt::format(" {} times", step.times) : "");
    default:
      return {};
  }
}

Player::Player(Walker& walker, const Atlas& atlas, const Net& net)
    : walker_(walker), atlas_(atlas), net_(net) {
  walker.make_room = [this] { return set_something_down(); };
}

void Player::follow(const Situation& start, const Route& route) {
  Situation now = start;
  for (std::size_t index = 0; index < route.size(); ++index) {
    const Move& move = net_[route[index].move];
    if (std::string note = doing(world(), net_, route[index]); !note.empty())
      walker_.say(std::move(note));
    if (move.kind == Move::Kind::travel) pack_for(now, std::span(route).subspan(index + 1));
    make(move, route[index].times);
    now.make(move, route[index].times);
  }
}

// Before a way with no return: what the rest of the route needs, and does not find later.
void Player::pack_for(const Situation& now, std::span<const Step> rest) {
  std::map<ResourceHandle, std::int64_t> lowest;
  Situation later = now;
  for (const Step& step : rest) {
    for (const Need& need : net_[step.move].needs) {
      const std::int64_t spare =
          later[need.resource] - need.count - capped_product(need.spent, step.times - 1);
      std::int64_t& known = lowest.try_emplace(need.resource, spare).first->second;
      known = std::min(known, spare);
    }
    later.make(net_[step.move], step.times);
  }
  std::vector<Need> needs;
  for (const auto& [resource, spare] : lowest) {
    if (now[resource] > spare) needs.push_back({resource, now[resource] - spare});
  }
  gather(std::move(needs));
}

void Player::make(const Move& move, std::int64_t times) {
  switch (move.kind) {
    case Move::Kind::take:
      return caches_[move.gains.front().resource].push_back({move.object, move.item});
    case Move::Kind::clear:
      return clear(move);
    case Move::Kind::defeat:
      return walker_.defeat(move.object);
    case Move::Kind::pull:
      return pull(move);
    case Move::Kind::travel:
    case Move::Kind::finish:
      return walker_.take_exit(move.object);
    case Move::Kind::buy:
      return buy(move, times);
    case Move::Kind::sell:
    case Move::Kind::scrap:
      return part_with(move, times);
    case Move::Kind::craft:
      for (; times > 0; --times) craft(move);
      return;
    case Move::Kind::none:
      return;
  }
}

std::int64_t Player::held(ResourceHandle resource) const {
  const auto& [kind, name] = net_[resource];
  const sim::Actor& self = world()[sim::kPlayer];
  return kind == Resource::Kind::currency
             ? self.balance(world().content().currencies.intern(name))
             : holding(world(), self.bag, world().content().item(name));
}

std::vector<ObjectHandle> Player::dropped_piles_of(ResourceHandle resource) const {
  std::vector<ObjectHandle> piles;
  for (std::size_t index = world().content().project().count(kObjects);
       index < world().state().objects.size(); ++index) {
    const sim::Object& object = world()[ObjectHandle(index)];
    if (object.active && Resource::of(world()[object.pile.item]) == net_[resource])
      piles.emplace_back(index);
  }
  return piles;
}

std::int64_t Player::owned(ResourceHandle resource) const {
  std::int64_t total = held(resource);
  for (const ObjectHandle pile : dropped_piles_of(resource))
    total = capped_sum(total, world()[pile].pile.count);
  return total;
}

void Player::gather(std::vector<Need> needs) {
  kept_ = without_places(net_, std::move(needs));
  const auto is_short = [&](const Need& need) { return held(need.resource) < need.count; };
  for (auto need = std::ranges::find_if(kept_, is_short); need != kept_.end();
       need = std::ranges::find_if(kept_, is_short))
    fetch(need->resource);
}

std::int64_t Player::units_in(const Cache& cache) const {
  const sim::Object& object = world()[cache.object];
  if (!object.active) return 0;
  const sim::ItemHandle item = world().content().item(cache.item);
  if (object.pile.item == item) return object.pile.count;
  return parts_of(world(), cache.object).container
             ? holding(world(), world()[object.static_object].bag, item)
             : 0;
}

void Player::fetch(ResourceHandle resource) {
  const std::vector<Cache>& caches = caches_[resource];
  std::vector<ObjectHandle> places = dropped_piles_of(resource);
  for (const Cache& cache : caches) {
    if (units_in(cache) > 0) places.push_back(cache.object);
  }
  if (places.empty()) {
    const auto returns = std::ranges::find_if(caches, [&](const Cache& cache) {
      return world()[cache.object].pile.item && world().rules().respawn.mode != RespawnMode::none &&
             (world()[cache.object].due != sim::kNever ||
              world().rules().respawn.mode != RespawnMode::timed);
    });
    if (returns != caches.end()) return wait_for(returns->object);
    throw Error(ErrorCode::not_owned, "the player runs short of " + bare(net_[resource].name));
  }
  const ObjectHandle place = walker_.nearest(places);
  const auto cache = std::ranges::find_if(
      caches, [&](const Cache& one) { return one.object == place && units_in(one) > 0; });
  if (cache == caches.end() || world()[place].pile.item == world().content().item(cache->item))
    return pick_up(place);
  const std::int64_t lacking =
      std::ranges::find(kept_, resource, &Need::resource)->count - held(resource);
  take_from_container(*cache, std::min(lacking, units_in(*cache)));
}

void Player::take_from_container(const Cache& cache, std::int64_t count) {
  try_with_room(cache.object, "play.transfer",
                fmt::format(R"({{"from":"object:{}","to":"player","item":{},"count":{}}})",
                            world()[cache.object].id, encode(cache.item),
                            batch_of(world(), cache.item, count)));
}

void Player::wait_for(ObjectHandle pickup) {
  walker_.approach(pickup);
  if (world()[pickup].active) return;
  if (world()[pickup].due == sim::kNever) return walker_.send("play.round");
  walker_.send("play.step",
               fmt::format(R"({{"ticks":{}}})",
                           std::max<sim::Tick>(world()[pickup].due - world().tick(), 1)));
}

// It may only get there, make room or take part of the pile, and then has to be asked again.
void Player::pick_up(ObjectHandle pickup) {
  const bool by_touch = world().rules().pickup.trigger == Trigger::touch;
  if (by_touch && !walker_.is_near(pickup)) return walker_.approach(pickup);
  if (!can_collect(world(), sim::kPlayer, pickup)) return make_room();
  if (by_touch || world()[pickup].airborne) return walker_.send("play.step");
  walker_.turn_to(pickup);
  try_with_room({}, "play.interact", "{}");
}

bool Player::try_with_room(ObjectHandle at, std::string_view command, const std::string& params) {
  if (at) walker_.approach(at);
  const std::optional<Error> refusal = walker_.attempt(command, params);
  if (!refusal) return true;
  if (!is_for_lack_of_room(*refusal)) throw Error(*refusal);
  make_room();
  return false;
}

// The heaviest that can be spared. A charm may vanish when it is dropped, so those go last.
bool Player::set_something_down() {
  const auto spare_of = [&](const sim::Entry& entry) {
    const ResourceHandle resource = net_.find(Resource::of(world()[entry.item]));
    const auto need = std::ranges::find(kept_, resource, &Need::resource);
    return need == kept_.end() ? entry.count : std::min(entry.count, held(resource) - need->count);
  };
  const std::vector<sim::Entry> spares =
      entries_in(world(), world()[sim::kPlayer].bag,
                 [&](const sim::Entry& entry) { return spare_of(entry) > 0; });
  if (spares.empty()) return false;
  const sim::Entry entry = std::ranges::max(spares, {}, [&](const sim::Entry& spare) {
    return std::pair(!world()[spare.item].charm, world()[spare.item].load * spare_of(spare));
  });
  // What is picked up by touch would come straight back, so it goes down where the other lies.
  if (world().rules().pickup.trigger != Trigger::touch) walker_.step_aside();
  walker_.send("play.drop", fmt::format(R"({{"item":{},"count":{}}})",
                                        encode(world()[entry.item].id), spare_of(entry)));
  return true;
}

void Player::make_room() {
  if (!set_something_down())
    throw Error(ErrorCode::bag_full, "the bag cannot hold all that is needed at once");
}

void Player::clear(const Move& move) {
  while (is_shut(world(), move.object)) {
    gather(move.needs);
    parts_of(world(), move.object).door ? walker_.open(move.object) : pick_up(move.object);
  }
}

void Player::pull(const Move& move) {
  if (!world()[move.object].active) return;
  gather(move.needs);
  const Buff& buff = *world()[world().content().item(move.item)].buff;
  std::vector<Stance> stances = atlas_.within(world()[move.object], buff.magnet->radius);
  std::ranges::stable_sort(stances, {}, [&](const Stance& stance) {
    return (stance.position - world()[move.object].position).squared_length();
  });
  walker_.go_to(stances);
  const std::string use = fmt::format(R"({{"item":{}}})", encode(move.item));
  // The first use of something that can be worn only puts it on.
  while (std::ranges::count(world()[sim::kPlayer].buffs, world().content().item(move.item),
                            &sim::TimedItem::item) == 0)
    walker_.send("play.use", use);
  kept_.clear();
  while (!can_collect(world(), sim::kPlayer, move.object)) make_room();
  walker_.send("play.step", fmt::format(R"({{"seconds":{}}})", encode(buff.seconds)));
}

void Player::buy(const Move& move, std::int64_t times) {
  while (times > 0) {
    const Need& price = need_of(move, net_.find(Resource::balance(kGold)));
    gather({{price.resource, capped_sum(price.count, capped_product(price.spent, times - 1))}});
    const std::int64_t count = batch_of(world(), move.item, times);
    if (try_with_room(move.object, "play.buy",
                      fmt::format(R"({{"shop":{},"item":{},"count":{}}})", world()[move.object].id,
                                  encode(move.item), count)))
      times -= count;
  }
}

void Player::part_with(const Move& move, std::int64_t times) {
  while (times > 0) {
    gather(move.needs);
    std::int64_t count = std::min(times, held(move.needs.front().resource));
    std::string shop;
    if (move.kind == Move::Kind::sell) {
      const ObjectHandle nearest = walker_.nearest(shops_of(world()));
      walker_.approach(nearest);
      shop = fmt::format(R"("shop":{},)", world()[nearest].id);
    } else {
      count = std::min(count,
                       owned_entry(world(), sim::kPlayer, world().content().item(move.item)).count);
    }
    walker_.send(shop.empty() ? "play.scrap" : "play.sell",
                 fmt::format(R"({{{}"item":{},"count":{}}})", shop, encode(move.item), count));
    times -= count;
  }
}

void Player::craft(const Move& move) {
  const auto is_input = [&](const sim::Entry& entry) {
    return std::ranges::count(move.needs, net_.find(Resource::of(world()[entry.item])),
                              &Need::resource) != 0;
  };
  // Left to itself, a recipe with tests takes the oldest units that pass, which may be needed
  // later.
  const bool has_choice =
      !world().content().project().get<Recipe>(move.item, {}).ingredients.empty();
  std::string chosen;
  do {
    gather(move.needs);
    std::vector<std::int64_t> entries;
    for (const sim::Entry& entry : entries_in(world(), world()[sim::kPlayer].bag, is_input)) {
      if (entry.worn) walker_.send("play.unequip", fmt::format(R"({{"entry":{}}})", entry.id));
      entries.push_back(entry.id);
    }
    if (has_choice) chosen = R"(,"entries":)" + encode(entries);
  } while (!try_with_room({}, "play.craft",
                          fmt::format(R"({{"recipe":{}{}}})", encode(move.item), chosen)));
}

}  // namespace satchel::analysis
