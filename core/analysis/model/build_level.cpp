#include "analysis/geometry/scenes.h"
#include "analysis/model/model_builder.h"
#include "base/text/text.h"
#include "sim/bags/carrying.h"
#include "sim/economy/balances.h"

namespace satchel::analysis {

ModelBuilder::ModelBuilder(const World& world, const ProjectIndex& project_index, GameModel& model)
    : world_(world),
      region_map_(project_index.region_map),
      summary_(project_index.summary),
      capacity_probe_(project_index.capacity_probe),
      model_(model),
      net_(model.net),
      trades_(world, project_index.summary, project_index.capacity_probe, model.net),
      zones_(zones_of(world, project_index.region_map)) {
  const auto is_plain_walk = [&](ObjectHandle exit) {
    const sim::SceneHandle to = destination_of(world, exit);
    return !to || zones_[to.index()] == zones_[world[exit].scene.index()];
  };
  if (std::ranges::all_of(exits_of(world), is_plain_walk)) zones_.clear();
}

Fact ModelBuilder::at_any(std::span<const Standpoint> standpoints) {
  if (standpoints.size() == 1) return GameModel::reached(standpoints.front().region);
  std::vector<RegionHandle> regions;
  for (const Standpoint& standpoint : standpoints) regions.push_back(standpoint.region);
  Fact& fact = at_any_[regions];
  if (fact) return fact;
  fact = net_.add_fact();
  for (const RegionHandle region : regions)
    net_.add({.conditions = {GameModel::reached(region)}, .makes = fact});
  return fact;
}

std::vector<Fact> ModelBuilder::access_to(ObjectHandle object) {
  std::vector<Fact> facts{near(object)};
  if (parts_of(world_, object).door) facts.push_back(cleared(object));
  return facts;
}

Fact ModelBuilder::all_of(std::vector<Fact> facts) {
  return facts.size() == 1 ? facts.front() : net_[net_.add({.conditions = std::move(facts)})].makes;
}

Fact ModelBuilder::cleared(ObjectHandle gate) {
  Fact& fact = cleared_[gate];
  if (!fact) fact = net_.add_fact();
  return fact;
}

// Returns the fact that the object has been defeated. This needs no item, because combat is left to
// the game.
Fact ModelBuilder::defeated(ObjectHandle object) {
  Fact& fact = defeated_[object];
  if (fact) return fact;
  const SceneObject& parts = parts_of(world_, object);
  fact = parts.solid && !parts.door ? cleared(object) : net_.add_fact();
  Transition defeat{.kind = Transition::Kind::defeat,
                    .conditions = {near(object)},
                    .makes = fact,
                    .object = object};
  if (parts.door) {
    defeat.doubt = "is broken down";
    defeat.doubt_subject = object;
  }
  add_in_zone(std::move(defeat));
  return fact;
}

ResourceHandle ModelBuilder::zone_of(sim::SceneHandle scene) {
  return net_.resource({Resource::Kind::zone, std::to_string(zones_[scene.index()])});
}

void ModelBuilder::add_in_zone(Transition transition) {
  if (!zones_.empty()) transition.needs.push_back({zone_of(world_[transition.object].scene)});
  net_.add(std::move(transition));
}

void ModelBuilder::add_with_doubt(Transition transition, std::string doubt) {
  transition.doubt = std::move(doubt);
  net_.add(std::move(transition));
}

void ModelBuilder::add_regions() {
  while (net_.facts() < region_map_.size()) net_.add_fact();
  for (std::size_t index = 0; index < region_map_.size(); ++index) {
    const Region& region = region_map_[RegionHandle(index)];
    for (const RegionHandle neighbour : region.neighbours) {
      Transition enter{.conditions = {GameModel::reached(neighbour)}, .makes = Fact(index)};
      for (const ObjectHandle gate : region.gates) enter.conditions.push_back(cleared(gate));
      net_.add(std::move(enter));
    }
  }
}

void ModelBuilder::add_gates() {
  for (const sim::StaticObject& fixture : world_.state().static_objects) {
    if (!is_shut(world_, fixture.object)) continue;
    if (fixture.parts->door) add_door(fixture.object);
    if (!fixture.parts->health) continue;
    const Fact broken = defeated(fixture.object);
    if (fixture.parts->door) net_.add({.conditions = {broken}, .makes = cleared(fixture.object)});
  }
}

// Adds one transition for each side of the door, so that the search for refunds can tell what lies
// beyond it.
void ModelBuilder::add_door(ObjectHandle door) {
  Transition open{.kind = Transition::Kind::clear, .makes = cleared(door), .object = door};
  if (const Door& lock = *parts_of(world_, door).door; lock.key)
    open.needs = {{note_use(Resource::of(trades_.item(*lock.key))), 1, lock.consume ? 1 : 0}};
  for (const Standpoint& standpoint : region_map_.in_reach_of(world_, door)) {
    if (std::ranges::count(region_map_[standpoint.region].gates, door) != 0) continue;
    open.conditions = {GameModel::reached(standpoint.region)};
    add_in_zone(open);
  }
}

void ModelBuilder::add_exits(sim::SceneHandle home) {
  model_.endings = endings_from(world_, home);
  model_.won = net_.add_fact();
  for (const ObjectHandle exit : exits_of(world_)) add_exit(exit);
}

void ModelBuilder::add_exit(ObjectHandle exit) {
  const std::optional<std::string>& named = parts_of(world_, exit).exit->to;
  const sim::SceneHandle to = destination_of(world_, exit);
  if (named && !to) {
    const Reason reason{.cause = "no object is in scene " + quote(*named),
                        .consequence = "an exit to it cannot be taken"};
    model_.targets.push_back({.object = exit, .ruled_out = reason});
    return;
  }
  const Fact usable = net_.add_fact();
  add_in_zone({.conditions = access_to(exit), .makes = usable, .object = exit});
  model_.targets.push_back({exit, usable});
  if (std::ranges::binary_search(model_.endings, exit))
    net_.add({.kind = Transition::Kind::finish,
              .conditions = {usable},
              .makes = model_.won,
              .object = exit});
  if (!to) return;

  Transition go{.conditions = {usable},
                .makes = GameModel::reached(region_map_.arrival_in(to)),
                .object = exit};
  if (!zones_.empty() && zone_of(to) != zone_of(world_[exit].scene)) {
    go.kind = Transition::Kind::travel;
    go.needs = {{zone_of(world_[exit].scene), 1, 1}};
    go.gains = {{zone_of(to)}};
    go.repeatable = true;
  }
  net_.add(std::move(go));
}

void ModelBuilder::add_start() {
  const ResourceHandle zone = zones_.empty() ? ResourceHandle() : zone_of(world_.state().scene);
  model_.start = net_.empty_marking();
  Marking& start = model_.start;
  start.facts.set(GameModel::reached(region_map_.region_of_player(world_)));
  for (const auto& [gate, fact] : cleared_) {
    if (!is_shut(world_, gate)) start.facts.set(fact);
  }
  const auto hold = [&](ResourceHandle resource, std::int64_t count) {
    if (resource) start.tokens[resource.index()] = count;
  };
  hold(zone, 1);
  for (const auto& [id, count] : contents_of(world_, world_[sim::kPlayer].bag))
    hold(net_.find({Resource::Kind::item, id}), count);
  for (const auto& [currency, total] : balances_of(world_, sim::kPlayer))
    hold(net_.find(Resource::balance(currency)), total);
}

}  // namespace satchel::analysis
