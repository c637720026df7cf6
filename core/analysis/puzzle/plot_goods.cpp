#include <fmt/format.h>

#include "analysis/puzzle/plotter.h"
#include "analysis/solver/choices.h"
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

// What lies there now or, if it has yet to appear, what will.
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

ResourceHandle Plotter::note_use(const Resource& resource) {
  useful_.insert(resource);
  return net_.resource(resource);
}

bool Plotter::is_useful(const sim::ItemDef& item) const {
  return useful_.contains(Resource::of(item)) ||
         (item.scrap && useful_.contains(Resource::balance(kEnergy)));
}

void Plotter::supply(Move move, const sim::ItemDef& item, std::int64_t count) {
  if (!is_useful(item) && !(at_a_shop_ && item.value > 0)) return;
  if (scales_.room_for(item.id, 1) == 0)
    return void(puzzle_.too_heavy.emplace(trades_.resource(item.id), scales_.why_not(item.id, 1)));
  to_be_had_.insert(item.id);
  move.item = item.id;
  move.gains = {{trades_.resource(item.id), count}};
  move.object ? add_there(std::move(move)) : void(net_.add(std::move(move)));
}

void Plotter::plot_recipes() {
  for (const std::string& magnet : survey_.magnets) note_use(Resource::of(trades_.item(magnet)));
  for (const Recipe& recipe : survey_.recipes) {
    const Fact made = puzzle_.recipes[recipe.id] = net_.add_fact();
    for (const auto& input : recipe.inputs) note_use(Resource::of(trades_.item(input.first)));
    for (Move& move : trades_.craftings(recipe)) {
      for (const Need& need : move.needs) useful_.insert(net_[need.resource]);
      move.makes = made;
      net_.add(std::move(move));
    }
    if (trades_.has_other_ways(recipe)) plot_other_ways(recipe);
    for (const auto* outputs : {&recipe.outputs, &recipe.per_level}) {
      for (const auto& output : *outputs) to_be_had_.insert(output.first);
    }
  }
}

// With one unit of the right kind for each ingredient, it might be made any number of times.
void Plotter::plot_other_ways(const Recipe& recipe) {
  Move make{.makes = puzzle_.recipes[recipe.id], .repeatable = true};
  for (const Ingredient& test : recipe.ingredients) {
    const Fact has_one = make.when.emplace_back(net_.add_fact());
    for (const std::string& id : trades_.candidates_for(test))
      net_.add({.needs = {{note_use(Resource::of(trades_.item(id)))}}, .makes = has_one});
  }
  for (const auto& [id, count] : recipe.inputs)
    make.needs.push_back({note_use(Resource::of(trades_.item(id))), count});
  if (recipe.energy > 0)
    make.needs.push_back({note_use(Resource::balance(kEnergy)), recipe.energy});
  for (const auto* outputs : {&recipe.outputs, &recipe.per_level}) {
    for (const auto& output : *outputs) make.gains.push_back({trades_.resource(output.first)});
  }
  add_doubt(std::move(make),
            fmt::format("recipe {} is made from mixed or improved units", bare(recipe.id)));
}

void Plotter::plot_shops() {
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

  const ResourceHandle purse = note_use(gold);
  at_a_shop_ = net_.add_fact();
  for (const ObjectHandle shop : shops) {
    const Fact there = near(shop);
    net_.add({.when = {there}, .makes = at_a_shop_});
    for (const std::string& id : Trades::goods_of(*parts_of(world_, shop).shop)) {
      std::optional<Move> buy = trades_.purchase(shop, id);
      if (!buy) {
        if (scales_.room_for(id, 1) == 0)
          puzzle_.too_heavy.emplace(trades_.resource(id), scales_.why_not(id, 1));
        continue;
      }
      const std::int64_t loss = need_of(*buy, purse).spent - trades_.worth(id);
      if (loss >= 0 && !is_worth_buying(id)) buy->loss = loss;
      buy->when = {there};
      to_be_had_.insert(id);
      add_there(std::move(*buy));
    }
  }
}

bool Plotter::can_take(const sim::ItemDef& item, std::int64_t least, Move& take) {
  if (trades_.admit({{item.id, least}}, take)) return true;
  const Reason reason = scales_.why_not(item.id, least);
  puzzle_.targets.push_back({take.object, {}, reason});
  if (is_useful(item)) puzzle_.too_heavy.emplace(trades_.resource(item.id), reason);
  return false;
}

void Plotter::plot_pickups() {
  for (std::size_t index = 0; index < world_.state().objects.size(); ++index) {
    const ObjectHandle object(index);
    if (world_[object].pile.item && pile_of(world_, object) > 0) plot_pickup(object);
  }
}

void Plotter::plot_pickup(ObjectHandle pickup) {
  const sim::ItemDef& item = world_[world_[pickup].pile.item];
  const Overflow overflow = world_.rules().pickup.overflow;
  const std::int64_t pile = pile_of(world_, pickup);
  const bool is_stored = !is_used_where_it_lies(world_, item);
  Move take{.kind = Move::Kind::take, .object = pickup};
  if (is_stored && !can_take(item, overflow == Overflow::refuse ? pile : 1, take)) return;

  Fact grasp = within_grasp(pickup);
  if (!take.doubt.empty()) grasp = net_[net_.add({.when = {grasp}, .doubt = take.doubt})].makes;
  puzzle_.targets.push_back({pickup, grasp});
  take.when = {grasp};
  if (is_shut(world_, pickup) && !parts_of(world_, pickup).door)
    add_there(
        {.kind = Move::Kind::clear, .when = {grasp}, .makes = cleared(pickup), .object = pickup});

  if (!is_stored && !(item.buff && item.buff->magnet)) return;
  if (!is_stored) take.doubt = fmt::format("{} lasts until the player gets there", bare(item.id));
  const std::int64_t kept = overflow == Overflow::waste ? scales_.room_for(item.id, pile) : pile;
  supply(std::move(take), item, comes_back(world_, pickup) ? kUnlimited : kept);
}

Fact Plotter::within_grasp(ObjectHandle pickup) {
  const std::vector<Stance> in_reach = atlas_.in_reach_of(world_, pickup);
  const sim::Object& object = world_[pickup];
  if (survey_.magnets.empty() || object.static_object || !world_[object.pile.item].is_magnetic())
    return at_any(in_reach);
  const Fact grasp = net_[net_.add({.when = {at_any(in_reach)}})].makes;
  for (const std::string& magnet : survey_.magnets)
    plot_pulls(pickup, trades_.item(magnet), in_reach, grasp);
  return grasp;
}

// Each item is sure to come for one use of the magnet. With luck, one use brings them all.
void Plotter::plot_pulls(ObjectHandle pickup, const sim::ItemDef& magnet,
                         std::span<const Stance> in_reach, Fact grasp) {
  const auto plot = [&](double range, std::int64_t spent, std::string doubt) {
    std::vector<Stance> stances = atlas_.within(world_[pickup], range);
    std::erase_if(stances, [&](const Stance& stance) {
      return std::ranges::count(in_reach, stance.region, &Stance::region) != 0;
    });
    if (stances.empty()) return;
    add_there({.kind = Move::Kind::pull,
               .when = {at_any(stances)},
               .needs = {{trades_.resource(magnet.id), 1, spent}},
               .makes = grasp,
               .sensible = spent == 0,
               .doubt = std::move(doubt),
               .object = pickup,
               .item = magnet.id});
  };
  plot(sure_range_of(world_, *magnet.buff), magnet.consumed ? 1 : 0, {});
  plot(magnet.buff->magnet->radius, 0, fmt::format("{} lasts long enough", bare(magnet.id)));
}

void Plotter::plot_containers() {
  for (const sim::StaticObject& fixture : world_.state().static_objects) {
    if (!fixture.parts->container || !world_[fixture.object].active) continue;
    const Fact open = all_of(access_to(fixture.object));
    puzzle_.targets.push_back({fixture.object, open});
    for (const auto& [id, count] : contents_of(world_, fixture.bag)) {
      Move take{.kind = Move::Kind::take, .when = {open}, .object = fixture.object};
      if (!can_take(trades_.item(id), 1, take)) continue;
      // Where the player can leave for good, it matters that they can take some and not all.
      const std::int64_t lots = !places_.empty() && count <= kFewTimes ? count : 1;
      for (std::int64_t lot = 0; lot < lots; ++lot) supply(take, trades_.item(id), count / lots);
    }
  }
}

void Plotter::plot_loot() {
  for (const sim::StaticObject& fixture : world_.state().static_objects) {
    const SceneObject& parts = *fixture.parts;
    if (!parts.loot || !parts.health || !world_[fixture.object].active) continue;
    const Drops& drops = survey_.drops.at(*parts.loot);
    for (const auto& [id, most] : drops.most) {
      const sim::ItemDef& item = trades_.item(id);
      const bool is_sure = drops.least.contains(id) && !is_used_where_it_lies(world_, item);
      const std::int64_t least = is_sure ? drops.least.at(id) : 0;
      Move take{
          .kind = Move::Kind::take, .when = {defeated(fixture.object)}, .object = fixture.object};
      if (least > 0) supply(take, item, least);
      take.doubt = fmt::format("{} happens to drop {}", label_of(world_, fixture.object), bare(id));
      if (most > least) supply(std::move(take), item, most - least);
    }
  }
  for (const std::string& table : survey_.loose_tables) {
    for (const auto& drop : survey_.drops.at(table).most) {
      supply({.doubt = fmt::format("loot table {} gives {}", bare(table), bare(drop.first))},
             trades_.item(drop.first), kUnlimited);
    }
  }
}

void Plotter::plot_doubts() {
  const auto can_be_held = [&](const Resource& resource) {
    return resource.kind == Resource::Kind::currency || scales_.room_for(resource.name, 1) > 0;
  };
  for (const ScriptEffects& script : survey_.scripts) {
    const auto doubt = [&](std::string_view what) {
      return fmt::format("script {} gives {}", bare(script.script), bare(what));
    };
    for (const Resource& resource : useful_) {
      if (script.gives.has(resource) && can_be_held(resource))
        add_doubt({.gains = {{net_.resource(resource), kUnlimited}}}, doubt(resource.name));
    }
    for (const Resource& resource : script.gives.named) {
      if (resource.kind == Resource::Kind::item && !useful_.contains(resource))
        supply({.doubt = doubt(resource.name)}, trades_.item(resource.name), kUnlimited);
    }
  }
  if (at_a_shop_ && survey_.prices_vary) {
    add_doubt(
        {.when = {at_a_shop_}, .gains = {{net_.resource(Resource::balance(kGold)), kUnlimited}}},
        "prices change as items are identified, upgraded or carried");
  }
  if (survey_.unmapped.empty()) return;

  // An entity that means nothing to Satchel may be a lever, a teleporter or a gift.
  const Fact anything = net_.add_fact();
  for (const auto& [scene, types] : survey_.unmapped) {
    const Fact arrived = Puzzle::reached(atlas_.arrival_in(world_.content().scenes.find(scene)));
    std::vector<std::string> names;
    for (const auto& type : types) names.push_back(bare(type.first));
    add_doubt({.when = {arrived}, .makes = anything},
              fmt::format("an unmapped entity ({}) makes a way", fmt::join(names, ", ")));
  }
  Move gifts{.when = {anything}};
  for (const Resource& resource : useful_) {
    if (can_be_held(resource)) gifts.gains.push_back({net_.resource(resource), kUnlimited});
  }
  for (std::size_t scene = 0; scene < places_.size(); ++scene)
    gifts.gains.push_back({place_of(sim::SceneHandle(scene)), kUnlimited});
  net_.add(std::move(gifts));
  for (std::size_t region = 0; region < atlas_.size(); ++region)
    net_.add({.when = {anything}, .makes = Fact(region)});
  for (const auto& gate : cleared_) net_.add({.when = {anything}, .makes = gate.second});
}

// Selling is sensible only for treasure: what has no other use, and was not bought.
void Plotter::plot_sales() {
  for (const auto& held : contents_of(world_, world_[sim::kPlayer].bag))
    to_be_had_.insert(held.first);
  for (const std::string& id : to_be_had_) {
    if (useful_.contains(Resource::balance(kEnergy))) {
      for (Move& scrap : trades_.scrappings(id)) net_.add(std::move(scrap));
    }
    std::optional<Move> sale = at_a_shop_ ? trades_.sale(id) : std::nullopt;
    if (!sale) continue;
    sale->when = {at_a_shop_};
    sale->sensible = !is_useful(trades_.item(id)) && !on_sale_.contains(id);
    net_.add(std::move(*sale));
  }
}

}  // namespace satchel::analysis
