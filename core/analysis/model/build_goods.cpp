#include <fmt/format.h>

#include "analysis/model/model_builder.h"
#include "analysis/search/reduction.h"
#include "analysis/wording.h"
#include "sim/bags/carrying.h"

namespace satchel::analysis {
namespace {

bool comes_back(const World& world, ObjectHandle pickup) {
  const RespawnMode mode = world.rules().respawn.mode;
  return !world.was_dropped(pickup) &&
         (world[world[pickup].pile.item].respawn_ticks > 0 || mode == RespawnMode::round ||
          mode == RespawnMode::alternating);
}

// How many units the pickup holds now or, if it has yet to appear, how many it will hold.
std::int64_t pile_of(const World& world, ObjectHandle pickup) {
  const sim::Object& object = world[pickup];
  if (object.active) return object.pile.count;
  if (object.due == sim::kNever && !comes_back(world, pickup)) return 0;
  return unpack<SceneObject>(*world.content().project().find_record(object_key(object.id)))
      .pickup->count;
}

bool is_used_where_it_lies(const World& world, const sim::ItemDef& item) {
  return world.rules().pickup.apply == Apply::instant && item.consumed && !item.currency;
}

// From how far a magnet is sure to collect an item before its time runs out.
double sure_range_of(const World& world, const Buff& buff) {
  const double step = world.content().per_tick(buff.magnet->speed);
  const sim::Tick pulls = world.content().ticks(buff.seconds) - 1;
  if (pulls < 1) return 0;
  return std::min(buff.magnet->radius,
                  std::max(buff.magnet->collect, step) + step * static_cast<double>(pulls - 1));
}

}  // namespace

ResourceHandle ModelBuilder::note_use(const Resource& resource) {
  useful_.insert(resource);
  return net_.resource(resource);
}

bool ModelBuilder::is_useful(const sim::ItemDef& item) const {
  return useful_.contains(Resource::of(item)) ||
         (item.scrap && useful_.contains(Resource::balance(kEnergy)));
}

void ModelBuilder::supply(Transition transition, const sim::ItemDef& item, std::int64_t count) {
  if (!is_useful(item) && !(at_a_shop_ && item.value > 0)) return;
  if (capacity_probe_.room_for(item.id, 1) == 0) {
    model_.too_heavy.emplace(trades_.resource(item.id), capacity_probe_.why_not(item.id, 1));
    return;
  }
  obtainable_.insert(item.id);
  transition.item = item.id;
  transition.gains = {{trades_.resource(item.id), count}};
  if (transition.object) {
    add_in_zone(std::move(transition));
  } else {
    net_.add(std::move(transition));
  }
}

void ModelBuilder::add_recipes() {
  for (const std::string& magnet : summary_.magnets) note_use(Resource::of(trades_.item(magnet)));
  for (const Recipe& recipe : summary_.recipes) {
    const Fact made = net_.add_fact();
    model_.recipes[recipe.id] = made;
    for (const auto& input : recipe.inputs) note_use(Resource::of(trades_.item(input.first)));
    for (Transition& transition : trades_.craftings(recipe)) {
      for (const Need& need : transition.needs) useful_.insert(net_[need.resource]);
      transition.makes = made;
      net_.add(std::move(transition));
    }
    if (trades_.has_other_ways(recipe)) add_other_ways(recipe);
    for (const auto* outputs : {&recipe.outputs, &recipe.per_level}) {
      for (const auto& output : *outputs) obtainable_.insert(output.first);
    }
  }
}

// Covers the ways to make a recipe that are not modelled exactly. It optimistically assumes that
// one unit of the right kind for each ingredient lets the recipe be made any number of times.
void ModelBuilder::add_other_ways(const Recipe& recipe) {
  Transition craft{.makes = model_.recipes[recipe.id], .repeatable = true};
  for (const Ingredient& test : recipe.ingredients) {
    const Fact has_one = craft.conditions.emplace_back(net_.add_fact());
    for (const std::string& id : trades_.candidates_for(test))
      net_.add({.needs = {{note_use(Resource::of(trades_.item(id)))}}, .makes = has_one});
  }
  for (const auto& [id, count] : recipe.inputs)
    craft.needs.push_back({note_use(Resource::of(trades_.item(id))), count});
  if (recipe.energy > 0)
    craft.needs.push_back({note_use(Resource::balance(kEnergy)), recipe.energy});
  for (const auto* outputs : {&recipe.outputs, &recipe.per_level}) {
    for (const auto& output : *outputs) craft.gains.push_back({trades_.resource(output.first)});
  }
  add_with_doubt(std::move(craft),
                 fmt::format("recipe {} is made from mixed or improved units", bare(recipe.id)));
}

void ModelBuilder::add_shops() {
  std::vector<ObjectHandle> shops;
  for (const sim::StaticObject& fixture : world_.state().static_objects) {
    if (!fixture.parts->shop || !world_[fixture.object].active) continue;
    shops.push_back(fixture.object);
    on_sale_.merge(Trades::goods_of(*fixture.parts->shop));
  }
  const auto is_worth_buying = [&](const std::string& id) { return is_useful(trades_.item(id)); };
  const Resource gold = Resource::balance(kGold);
  if (shops.empty() || (!useful_.contains(gold) && std::ranges::none_of(on_sale_, is_worth_buying)))
    return;

  const ResourceHandle gold_place = note_use(gold);
  at_a_shop_ = net_.add_fact();
  for (const ObjectHandle shop : shops) {
    const Fact there = near(shop);
    net_.add({.conditions = {there}, .makes = at_a_shop_});
    for (const std::string& id : Trades::goods_of(*parts_of(world_, shop).shop)) {
      std::optional<Transition> buy = trades_.purchase(shop, id);
      if (!buy) {
        if (capacity_probe_.room_for(id, 1) == 0)
          model_.too_heavy.emplace(trades_.resource(id), capacity_probe_.why_not(id, 1));
        continue;
      }
      const std::int64_t loss = need_of(*buy, gold_place).spent - trades_.worth(id);
      if (loss >= 0 && !is_worth_buying(id)) buy->loss = loss;
      buy->conditions = {there};
      obtainable_.insert(id);
      add_in_zone(std::move(*buy));
    }
  }
}

bool ModelBuilder::can_take(const sim::ItemDef& item, std::int64_t least, Transition& take) {
  if (trades_.admit({{item.id, least}}, take)) return true;
  const Reason reason = capacity_probe_.why_not(item.id, least);
  model_.targets.push_back({.object = take.object, .ruled_out = reason});
  if (is_useful(item)) model_.too_heavy.emplace(trades_.resource(item.id), reason);
  return false;
}

void ModelBuilder::add_pickups() {
  for (std::size_t index = 0; index < world_.state().objects.size(); ++index) {
    const ObjectHandle object(index);
    if (world_[object].pile.item && pile_of(world_, object) > 0) add_pickup(object);
  }
}

void ModelBuilder::add_pickup(ObjectHandle pickup) {
  const sim::ItemDef& item = world_[world_[pickup].pile.item];
  const Overflow overflow = world_.rules().pickup.overflow;
  const std::int64_t pile = pile_of(world_, pickup);
  const bool is_stored = !is_used_where_it_lies(world_, item);
  Transition take{.kind = Transition::Kind::take, .object = pickup};
  if (is_stored && !can_take(item, overflow == Overflow::refuse ? pile : 1, take)) return;

  Fact collectable = collectable_fact(pickup);
  if (!take.doubt.empty())
    collectable = net_[net_.add({.conditions = {collectable}, .doubt = take.doubt})].makes;
  model_.targets.push_back({pickup, collectable});
  take.conditions = {collectable};
  if (is_shut(world_, pickup) && !parts_of(world_, pickup).door)
    add_in_zone({.kind = Transition::Kind::clear,
                 .conditions = {collectable},
                 .makes = cleared(pickup),
                 .object = pickup});

  if (!is_stored && !(item.buff && item.buff->magnet)) return;
  if (!is_stored) take.doubt = fmt::format("{} lasts until the player gets there", bare(item.id));
  const std::int64_t kept =
      overflow == Overflow::waste ? capacity_probe_.room_for(item.id, pile) : pile;
  supply(std::move(take), item, comes_back(world_, pickup) ? kUnlimited : kept);
}

Fact ModelBuilder::collectable_fact(ObjectHandle pickup) {
  const std::vector<Standpoint> in_reach = region_map_.in_reach_of(world_, pickup);
  const sim::Object& object = world_[pickup];
  if (summary_.magnets.empty() || object.static_object || !world_[object.pile.item].is_magnetic())
    return at_any(in_reach);
  const Fact collectable = net_[net_.add({.conditions = {at_any(in_reach)}})].makes;
  for (const std::string& magnet : summary_.magnets)
    add_pulls(pickup, trades_.item(magnet), in_reach, collectable);
  return collectable;
}

// Adds two ways to pull a pickup in. The certain one spends a use of the magnet on each pickup. The
// doubtful one has the full radius, and assumes that one use brings in everything.
void ModelBuilder::add_pulls(ObjectHandle pickup, const sim::ItemDef& magnet,
                             std::span<const Standpoint> in_reach, Fact collectable) {
  const auto add_pull = [&](double range, std::int64_t spent, std::string doubt) {
    std::vector<Standpoint> standpoints = region_map_.within(world_[pickup], range);
    std::erase_if(standpoints, [&](const Standpoint& standpoint) {
      return std::ranges::count(in_reach, standpoint.region, &Standpoint::region) != 0;
    });
    if (standpoints.empty()) return;
    add_in_zone({.kind = Transition::Kind::pull,
                 .conditions = {at_any(standpoints)},
                 .needs = {{trades_.resource(magnet.id), 1, spent}},
                 .makes = collectable,
                 .sensible = spent == 0,
                 .doubt = std::move(doubt),
                 .object = pickup,
                 .item = magnet.id});
  };
  add_pull(sure_range_of(world_, *magnet.buff), magnet.consumed ? 1 : 0, {});
  add_pull(magnet.buff->magnet->radius, 0, fmt::format("{} lasts long enough", bare(magnet.id)));
}

void ModelBuilder::add_containers() {
  for (const sim::StaticObject& fixture : world_.state().static_objects) {
    if (!fixture.parts->container || !world_[fixture.object].active) continue;
    const Fact open = all_of(access_to(fixture.object));
    model_.targets.push_back({fixture.object, open});
    for (const auto& [id, count] : contents_of(world_, fixture.bag)) {
      Transition take{
          .kind = Transition::Kind::take, .conditions = {open}, .object = fixture.object};
      if (!can_take(trades_.item(id), 1, take)) continue;
      // If there are one-way exits, the player may leave with only some of the units, so a small
      // count gets a transition for each unit.
      const std::int64_t lots = !zones_.empty() && count <= kFewTimes ? count : 1;
      for (std::int64_t lot = 0; lot < lots; ++lot) supply(take, trades_.item(id), count / lots);
    }
  }
}

void ModelBuilder::add_loot() {
  for (const sim::StaticObject& fixture : world_.state().static_objects) {
    const SceneObject& parts = *fixture.parts;
    if (!parts.loot || !parts.health || !world_[fixture.object].active) continue;
    const Drops& drops = summary_.drops.at(*parts.loot);
    for (const auto& [id, most] : drops.most) {
      const sim::ItemDef& item = trades_.item(id);
      const bool is_sure = drops.least.contains(id) && !is_used_where_it_lies(world_, item);
      const std::int64_t least = is_sure ? drops.least.at(id) : 0;
      Transition take{.kind = Transition::Kind::take,
                      .conditions = {defeated(fixture.object)},
                      .object = fixture.object};
      if (least > 0) supply(take, item, least);
      take.doubt = "happens to drop " + bare(id);
      take.doubt_subject = fixture.object;
      if (most > least) supply(std::move(take), item, most - least);
    }
  }
  for (const std::string& table : summary_.loose_tables) {
    for (const auto& drop : summary_.drops.at(table).most) {
      supply({.doubt = fmt::format("loot table {} gives {}", bare(table), bare(drop.first))},
             trades_.item(drop.first), kUnlimited);
    }
  }
}

void ModelBuilder::add_doubts() {
  const auto can_be_held = [&](const Resource& resource) {
    return resource.kind == Resource::Kind::currency ||
           capacity_probe_.room_for(resource.name, 1) > 0;
  };
  for (const ScriptEffects& script : summary_.scripts) {
    const auto doubt = [&](std::string_view what) {
      return fmt::format("script {} gives {}", bare(script.script), bare(what));
    };
    for (const Resource& resource : useful_) {
      if (script.gives.has(resource) && can_be_held(resource))
        add_with_doubt({.gains = {{net_.resource(resource), kUnlimited}}}, doubt(resource.name));
    }
    for (const Resource& resource : script.gives.named) {
      if (resource.kind == Resource::Kind::item && !useful_.contains(resource))
        supply({.doubt = doubt(resource.name)}, trades_.item(resource.name), kUnlimited);
    }
  }
  if (at_a_shop_ && summary_.prices_vary) {
    add_with_doubt({.conditions = {at_a_shop_},
                    .gains = {{net_.resource(Resource::balance(kGold)), kUnlimited}}},
                   "prices change as items are identified, upgraded or carried");
  }
  if (summary_.unmapped.empty()) return;

  // Satchel does not know what an unmapped entity does. It may be a lever, a teleporter or a gift,
  // so reaching its scene may make anything possible.
  const Fact anything = net_.add_fact();
  for (const auto& [scene, types] : summary_.unmapped) {
    const Fact arrived =
        GameModel::reached(region_map_.arrival_in(world_.content().scenes.find(scene)));
    std::vector<std::string> names;
    for (const auto& type : types) names.push_back(bare(type.first));
    add_with_doubt({.conditions = {arrived}, .makes = anything},
                   fmt::format("an unmapped entity ({}) makes a way", fmt::join(names, ", ")));
  }
  Transition gifts{.conditions = {anything}};
  for (const Resource& resource : useful_) {
    if (can_be_held(resource)) gifts.gains.push_back({net_.resource(resource), kUnlimited});
  }
  for (std::size_t scene = 0; scene < zones_.size(); ++scene)
    gifts.gains.push_back({zone_of(sim::SceneHandle(scene)), kUnlimited});
  net_.add(std::move(gifts));
  for (std::size_t region = 0; region < region_map_.size(); ++region)
    net_.add({.conditions = {anything}, .makes = Fact(region)});
  for (const auto& gate : cleared_) net_.add({.conditions = {anything}, .makes = gate.second});
}

// Selling is sensible only for treasure, which is an item that has no other use and that no shop
// sells.
void ModelBuilder::add_sales() {
  for (const auto& held : contents_of(world_, world_[sim::kPlayer].bag))
    obtainable_.insert(held.first);
  for (const std::string& id : obtainable_) {
    if (useful_.contains(Resource::balance(kEnergy))) {
      for (Transition& scrap : trades_.scrappings(id)) net_.add(std::move(scrap));
    }
    std::optional<Transition> sale = at_a_shop_ ? trades_.sale(id) : std::nullopt;
    if (!sale) continue;
    sale->conditions = {at_a_shop_};
    sale->sensible = !is_useful(trades_.item(id)) && !on_sale_.contains(id);
    net_.add(std::move(*sale));
  }
}

}  // namespace satchel::analysis
