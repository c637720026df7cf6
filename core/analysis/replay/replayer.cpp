#include "analysis/replay/replayer.h"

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

// Returns how many of `count` the bag has room for, but at least one.
std::int64_t batch_of(const World& world, std::string_view item, std::int64_t count) {
  const sim::Move giving{.item = world.content().item(item),
                         .count = count,
                         .cause = sim::Cause::give,
                         .to = {world[sim::kPlayer].bag},
                         .fit = sim::Fit::what_fits};
  return std::max<std::int64_t>(plan_move(world, giving).count, 1);
}

std::vector<ObjectHandle> shops_of(const World& world) {
  std::vector<ObjectHandle> shops;
  for (const sim::StaticObject& fixture : world.state().static_objects) {
    if (fixture.parts->shop && world[fixture.object].active) shops.push_back(fixture.object);
  }
  return shops;
}

std::vector<Need> without_zones(const PetriNet& net, std::vector<Need> needs) {
  std::erase_if(needs, [&](const Need& need) { return net.is_zone(need.resource); });
  return needs;
}

}  // namespace

std::string describe_firing(const World& world, const PetriNet& net, const Firing& firing,
                            Labeller label) {
  const Transition& transition = net[firing.transition];
  const std::string what = firing.times > 1
                               ? fmt::format("{} of {}", firing.times, bare(transition.item))
                               : bare(transition.item);
  const std::vector<Need> needs = without_zones(net, transition.needs);
  switch (transition.kind) {
    case Transition::Kind::clear:
      return "opening " + label(world, transition.object) +
             (needs.empty() ? "" : " with " + bare(net[needs.front().resource].name));
    case Transition::Kind::defeat:
      return "breaking " + label(world, transition.object);
    case Transition::Kind::pull:
      return fmt::format("pulling in {} with {}", label(world, transition.object), what);
    case Transition::Kind::travel:
    case Transition::Kind::finish:
      return "taking " + label(world, transition.object);
    case Transition::Kind::buy:
      return fmt::format("buying {} at {}", what, label(world, transition.object));
    case Transition::Kind::sell:
      return "selling " + what;
    case Transition::Kind::scrap:
      return "scrapping " + what;
    case Transition::Kind::craft:
      return "crafting " + bare(transition.item) +
             (firing.times > 1 ? fmt::format(" {} times", firing.times) : "");
    default:
      return {};
  }
}

Replayer::Replayer(Walker& walker, const RegionMap& region_map, const PetriNet& net)
    : walker_(walker), region_map_(region_map), net_(net) {
  walker.make_room = [this] { return set_something_down(); };
}

void Replayer::follow(const Marking& start, const FiringSequence& sequence) {
  Marking now = start;
  for (std::size_t index = 0; index < sequence.size(); ++index) {
    const Transition& transition = net_[sequence[index].transition];
    if (std::string note = describe_firing(world(), net_, sequence[index], short_label_of);
        !note.empty())
      walker_.set_note(std::move(note));
    if (transition.kind == Transition::Kind::travel)
      pack_for(now, std::span(sequence).subspan(index + 1));
    fire(transition, sequence[index].times);
    now.fire(transition, sequence[index].times);
  }
}

// Before a one-way exit, fetches what the rest of the sequence needs and will not find beyond it.
void Replayer::pack_for(const Marking& now, std::span<const Firing> rest) {
  std::map<ResourceHandle, std::int64_t> lowest;
  Marking later = now;
  for (const Firing& firing : rest) {
    for (const Need& need : net_[firing.transition].needs) {
      const std::int64_t spare =
          later[need.resource] - need.count - capped_product(need.spent, firing.times - 1);
      std::int64_t& known = lowest.try_emplace(need.resource, spare).first->second;
      known = std::min(known, spare);
    }
    later.fire(net_[firing.transition], firing.times);
  }
  std::vector<Need> needs;
  for (const auto& [resource, spare] : lowest) {
    if (now[resource] > spare) needs.push_back({resource, now[resource] - spare});
  }
  gather(std::move(needs));
}

void Replayer::fire(const Transition& transition, std::int64_t times) {
  switch (transition.kind) {
    case Transition::Kind::take:
      return stashes_[transition.gains.front().resource].push_back(
          {transition.object, transition.item});
    case Transition::Kind::clear:
      return clear(transition);
    case Transition::Kind::defeat:
      return walker_.defeat(transition.object);
    case Transition::Kind::pull:
      return pull(transition);
    case Transition::Kind::travel:
    case Transition::Kind::finish:
      return walker_.take_exit(transition.object);
    case Transition::Kind::buy:
      return buy(transition, times);
    case Transition::Kind::sell:
    case Transition::Kind::scrap:
      return sell_or_scrap(transition, times);
    case Transition::Kind::craft:
      for (; times > 0; --times) craft(transition);
      return;
    case Transition::Kind::none:
      return;
  }
}

std::int64_t Replayer::held(ResourceHandle resource) const {
  const auto& [kind, name] = net_[resource];
  const sim::Actor& self = world()[sim::kPlayer];
  return kind == Resource::Kind::currency
             ? self.balance(world().content().currencies.intern(name))
             : holding(world(), self.bag, world().content().item(name));
}

std::vector<ObjectHandle> Replayer::dropped_piles_of(ResourceHandle resource) const {
  std::vector<ObjectHandle> piles;
  for (std::size_t index = world().content().project().count(kObjects);
       index < world().state().objects.size(); ++index) {
    const sim::Object& object = world()[ObjectHandle(index)];
    if (object.active && Resource::of(world()[object.pile.item]) == net_[resource])
      piles.emplace_back(index);
  }
  return piles;
}

std::int64_t Replayer::owned(ResourceHandle resource) const {
  std::int64_t total = held(resource);
  for (const ObjectHandle pile : dropped_piles_of(resource))
    total = capped_sum(total, world()[pile].pile.count);
  return total;
}

void Replayer::gather(std::vector<Need> needs) {
  kept_ = without_zones(net_, std::move(needs));
  const auto is_short = [&](const Need& need) { return held(need.resource) < need.count; };
  for (auto need = std::ranges::find_if(kept_, is_short); need != kept_.end();
       need = std::ranges::find_if(kept_, is_short))
    fetch(need->resource);
}

std::int64_t Replayer::units_in(const Stash& stash) const {
  const sim::Object& object = world()[stash.object];
  if (!object.active) return 0;
  const sim::ItemHandle item = world().content().item(stash.item);
  if (object.pile.item == item) return object.pile.count;
  return parts_of(world(), stash.object).container
             ? holding(world(), world()[object.static_object].bag, item)
             : 0;
}

void Replayer::fetch(ResourceHandle resource) {
  const std::vector<Stash>& stashes = stashes_[resource];
  std::vector<ObjectHandle> places = dropped_piles_of(resource);
  for (const Stash& stash : stashes) {
    if (units_in(stash) > 0) places.push_back(stash.object);
  }
  if (places.empty()) {
    const auto returns = std::ranges::find_if(stashes, [&](const Stash& stash) {
      return world()[stash.object].pile.item && world().rules().respawn.mode != RespawnMode::none &&
             (world()[stash.object].due != sim::kNever ||
              world().rules().respawn.mode != RespawnMode::timed);
    });
    if (returns != stashes.end()) return wait_for(returns->object);
    throw Error(ErrorCode::not_owned, "the player runs short of " + bare(net_[resource].name));
  }
  const ObjectHandle place = walker_.nearest(places);
  const auto stash = std::ranges::find_if(
      stashes, [&](const Stash& one) { return one.object == place && units_in(one) > 0; });
  if (stash == stashes.end() || world()[place].pile.item == world().content().item(stash->item))
    return pick_up(place);
  const std::int64_t lacking =
      std::ranges::find(kept_, resource, &Need::resource)->count - held(resource);
  take_from_container(*stash, std::min(lacking, units_in(*stash)));
}

void Replayer::take_from_container(const Stash& stash, std::int64_t count) {
  try_with_room(stash.object, "play.transfer",
                fmt::format(R"({{"from":"object:{}","to":"player","item":{},"count":{}}})",
                            world()[stash.object].id, encode(stash.item),
                            batch_of(world(), stash.item, count)));
}

void Replayer::wait_for(ObjectHandle pickup) {
  walker_.approach(pickup);
  if (world()[pickup].active) return;
  if (world()[pickup].due == sim::kNever) return walker_.send("play.round");
  walker_.send("play.step",
               fmt::format(R"({{"ticks":{}}})",
                           std::max<sim::Tick>(world()[pickup].due - world().tick(), 1)));
}

// Takes one step towards having the pickup. It may only walk there, make room or take part of the
// pile, so the caller repeats it until the bag holds enough.
void Replayer::pick_up(ObjectHandle pickup) {
  const bool by_touch = world().rules().pickup.trigger == Trigger::touch;
  if (by_touch && !walker_.is_near(pickup)) return walker_.approach(pickup);
  if (!can_collect(world(), sim::kPlayer, pickup)) return make_room();
  if (by_touch || world()[pickup].airborne) return walker_.send("play.step");
  walker_.turn_to(pickup);
  try_with_room({}, "play.interact", "{}");
}

bool Replayer::try_with_room(ObjectHandle at, std::string_view command, const std::string& params) {
  if (at) walker_.approach(at);
  const std::optional<Error> refusal = walker_.attempt(command, params);
  if (!refusal) return true;
  if (!is_for_lack_of_room(*refusal)) throw Error(*refusal);
  make_room();
  return false;
}

// Drops the heaviest thing that is not needed now. Charms go last, because a dropped charm may
// vanish.
bool Replayer::set_something_down() {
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
  // Under the touch trigger the player stays here, since stepping aside would only pick the dropped
  // item up again.
  if (world().rules().pickup.trigger != Trigger::touch) walker_.step_aside();
  walker_.send("play.drop", fmt::format(R"({{"item":{},"count":{}}})",
                                        encode(world()[entry.item].id), spare_of(entry)));
  return true;
}

void Replayer::make_room() {
  if (!set_something_down())
    throw Error(ErrorCode::bag_full, "the bag cannot hold all that is needed at once");
}

void Replayer::clear(const Transition& transition) {
  while (is_shut(world(), transition.object)) {
    gather(transition.needs);
    if (parts_of(world(), transition.object).door) {
      walker_.open(transition.object);
    } else {
      pick_up(transition.object);
    }
  }
}

void Replayer::pull(const Transition& transition) {
  if (!world()[transition.object].active) return;
  gather(transition.needs);
  const Buff& buff = *world()[world().content().item(transition.item)].buff;
  std::vector<Standpoint> standpoints =
      region_map_.within(world()[transition.object], buff.magnet->radius);
  std::ranges::stable_sort(standpoints, {}, [&](const Standpoint& standpoint) {
    return (standpoint.position - world()[transition.object].position).squared_length();
  });
  walker_.go_to(standpoints);
  const std::string use = fmt::format(R"({{"item":{}}})", encode(transition.item));
  // The first use of something that can be worn only puts it on.
  while (std::ranges::count(world()[sim::kPlayer].buffs, world().content().item(transition.item),
                            &sim::TimedItem::item) == 0)
    walker_.send("play.use", use);
  kept_.clear();
  while (!can_collect(world(), sim::kPlayer, transition.object)) make_room();
  walker_.send("play.step", fmt::format(R"({{"seconds":{}}})", encode(buff.seconds)));
}

void Replayer::buy(const Transition& transition, std::int64_t times) {
  while (times > 0) {
    const Need& price = need_of(transition, net_.find(Resource::balance(kGold)));
    gather({{price.resource, capped_sum(price.count, capped_product(price.spent, times - 1))}});
    const std::int64_t count = batch_of(world(), transition.item, times);
    if (try_with_room(transition.object, "play.buy",
                      fmt::format(R"({{"shop":{},"item":{},"count":{}}})",
                                  world()[transition.object].id, encode(transition.item), count)))
      times -= count;
  }
}

void Replayer::sell_or_scrap(const Transition& transition, std::int64_t times) {
  while (times > 0) {
    gather(transition.needs);
    std::int64_t count = std::min(times, held(transition.needs.front().resource));
    const bool is_sale = transition.kind == Transition::Kind::sell;
    std::string shop;
    if (is_sale) {
      const ObjectHandle nearest = walker_.nearest(shops_of(world()));
      walker_.approach(nearest);
      shop = fmt::format(R"("shop":{},)", world()[nearest].id);
    } else {
      count = std::min(
          count, owned_entry(world(), sim::kPlayer, world().content().item(transition.item)).count);
    }
    walker_.send(
        is_sale ? "play.sell" : "play.scrap",
        fmt::format(R"({{{}"item":{},"count":{}}})", shop, encode(transition.item), count));
    times -= count;
  }
}

void Replayer::craft(const Transition& transition) {
  const auto is_input = [&](const sim::Entry& entry) {
    return std::ranges::count(transition.needs, net_.find(Resource::of(world()[entry.item])),
                              &Need::resource) != 0;
  };
  // If no entries are named, a recipe with ingredient tests takes the oldest units that pass, and a
  // later step may need those.
  const bool has_choice =
      !world().content().project().get<Recipe>(transition.item, {}).ingredients.empty();
  std::string chosen;
  do {
    gather(transition.needs);
    std::vector<std::int64_t> entries;
    for (const sim::Entry& entry : entries_in(world(), world()[sim::kPlayer].bag, is_input)) {
      if (entry.worn) walker_.send("play.unequip", fmt::format(R"({{"entry":{}}})", entry.id));
      entries.push_back(entry.id);
    }
    if (has_choice) chosen = R"(,"entries":)" + encode(entries);
  } while (!try_with_room({}, "play.craft",
                          fmt::format(R"({{"recipe":{}{}}})", encode(transition.item), chosen)));
}

}  // namespace satchel::analysis
