#include "analysis/puzzle/plotter.h"
#include "analysis/space/scenes.h"
#include "analysis/wording.h"
#include "base/text/text.h"
#include "sim/bags/carrying.h"
#include "sim/economy/balances.h"

namespace satchel::analysis {

Plotter::Plotter(const World& world, const Ground& ground, Puzzle& puzzle)
    : world_(world),
      atlas_(ground.atlas),
      survey_(ground.survey),
      scales_(ground.scales),
      puzzle_(puzzle),
      net_(puzzle.net),
      trades_(world, ground.survey, ground.scales, puzzle.net),
      places_(places_of(world, ground.atlas)) {
  const auto is_plain_walk = [&](ObjectHandle exit) {
    const sim::SceneHandle to = destination_of(world, exit);
    return !to || places_[to.index()] == places_[world[exit].scene.index()];
  };
  if (std::ranges::all_of(exits_of(world), is_plain_walk)) places_.clear();
}

Fact Plotter::at_any(std::span<const Stance> stances) {
  if (stances.size() == 1) return Puzzle::reached(stances.front().region);
  std::vector<RegionHandle> regions;
  for (const Stance& stance : stances) regions.push_back(stance.region);
  Fact& fact = at_any_[regions];
  if (fact) return fact;
  fact = net_.add_fact();
  for (const RegionHandle region : regions)
    net_.add({.when = {Puzzle::reached(region)}, .makes = fact});
  return fact;
}

std::vector<Fact> Plotter::access_to(ObjectHandle object) {
  std::vector<Fact> facts{near(object)};
  if (parts_of(world_, object).door) facts.push_back(cleared(object));
  return facts;
}

Fact Plotter::all_of(std::vector<Fact> facts) {
  return facts.size() == 1 ? facts.front() : net_[net_.add({.when = std::move(facts)})].makes;
}

Fact Plotter::cleared(ObjectHandle gate) {
  Fact& fact = cleared_[gate];
  return fact ? fact : fact = net_.add_fact();
}

// The game's own combat does the damage, so this takes no tool.
Fact Plotter::defeated(ObjectHandle object) {
  Fact& fact = defeated_[object];
  if (fact) return fact;
  const SceneObject& parts = parts_of(world_, object);
  fact = parts.solid && !parts.door ? cleared(object) : net_.add_fact();
  Move defeat{.kind = Move::Kind::defeat, .when = {near(object)}, .makes = fact, .object = object};
  if (parts.door) defeat.doubt = label_of(world_, object) + " is broken down";
  add_there(std::move(defeat));
  return fact;
}

ResourceHandle Plotter::place_of(sim::SceneHandle scene) {
  return net_.resource({Resource::Kind::place, std::to_string(places_[scene.index()])});
}

void Plotter::add_there(Move move) {
  if (!places_.empty()) move.needs.push_back({place_of(world_[move.object].scene)});
  net_.add(std::move(move));
}

void Plotter::add_doubt(Move move, std::string doubt) {
  move.doubt = std::move(doubt);
  net_.add(std::move(move));
}

void Plotter::plot_regions() {
  while (net_.facts() < atlas_.size()) net_.add_fact();
  for (std::size_t index = 0; index < atlas_.size(); ++index) {
    const Region& region = atlas_[RegionHandle(index)];
    for (const RegionHandle neighbour : region.neighbours) {
      Move enter{.when = {Puzzle::reached(neighbour)}, .makes = Fact(index)};
      for (const ObjectHandle gate : region.gates) enter.when.push_back(cleared(gate));
      net_.add(std::move(enter));
    }
  }
}

void Plotter::plot_gates() {
  for (const sim::StaticObject& fixture : world_.state().static_objects) {
    if (!is_shut(world_, fixture.object)) continue;
    if (fixture.parts->door) plot_door(fixture.object);
    if (!fixture.parts->health) continue;
    const Fact broken = defeated(fixture.object);
    if (fixture.parts->door) net_.add({.when = {broken}, .makes = cleared(fixture.object)});
  }
}

// One move for each side, so that a refund can tell what lies beyond.
void Plotter::plot_door(ObjectHandle door) {
  Move open{.kind = Move::Kind::clear, .makes = cleared(door), .object = door};
  if (const Door& lock = *parts_of(world_, door).door; lock.key)
    open.needs = {{note_use(Resource::of(trades_.item(*lock.key))), 1, lock.consume ? 1 : 0}};
  for (const Stance& stance : atlas_.in_reach_of(world_, door)) {
    if (std::ranges::count(atlas_[stance.region].gates, door) != 0) continue;
    open.when = {Puzzle::reached(stance.region)};
    add_there(open);
  }
}

void Plotter::plot_exits(sim::SceneHandle home) {
  puzzle_.endings = endings_from(world_, home);
  puzzle_.won = net_.add_fact();
  for (const ObjectHandle exit : exits_of(world_)) plot_exit(exit);
}

void Plotter::plot_exit(ObjectHandle exit) {
  const std::optional<std::string>& named = parts_of(world_, exit).exit->to;
  const sim::SceneHandle to = destination_of(world_, exit);
  if (named && !to) {
    puzzle_.targets.push_back(
        {exit,
         {},
         Reason{"no object is in scene " + quote(*named), "an exit to it cannot be taken"}});
    return;
  }
  const Fact usable = net_.add_fact();
  add_there({.when = access_to(exit), .makes = usable, .object = exit});
  puzzle_.targets.push_back({exit, usable});
  if (std::ranges::binary_search(puzzle_.endings, exit))
    net_.add({.kind = Move::Kind::finish, .when = {usable}, .makes = puzzle_.won, .object = exit});
  if (!to) return;

  Move go{.when = {usable}, .makes = Puzzle::reached(atlas_.arrival_in(to)), .object = exit};
  if (!places_.empty() && place_of(to) != place_of(world_[exit].scene)) {
    go.kind = Move::Kind::travel;
    go.needs = {{place_of(world_[exit].scene), 1, 1}};
    go.gains = {{place_of(to)}};
    go.repeatable = true;
  }
  net_.add(std::move(go));
}

void Plotter::plot_start() {
  const ResourceHandle place = places_.empty() ? ResourceHandle() : place_of(world_.state().scene);
  Situation& start = puzzle_.start = net_.nothing();
  start.facts.set(Puzzle::reached(atlas_.region_of_player(world_)));
  for (const auto& [gate, fact] : cleared_) {
    if (!is_shut(world_, gate)) start.facts.set(fact);
  }
  const auto hold = [&](ResourceHandle resource, std::int64_t count) {
    if (resource) start.stock[resource.index()] = count;
  };
  hold(place, 1);
  for (const auto& [id, count] : contents_of(world_, world_[sim::kPlayer].bag))
    hold(net_.find({Resource::Kind::item, id}), count);
  for (const auto& [currency, total] : balances_of(world_, sim::kPlayer))
    hold(net_.find(Resource::balance(currency)), total);
}

}  // namespace satchel::analysis
