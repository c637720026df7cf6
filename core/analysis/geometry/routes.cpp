#include "analysis/geometry/routes.h"

#include <deque>

namespace satchel::analysis {
namespace {

bool is_locked(const World& world, ObjectHandle gate) {
  const SceneObject& parts = parts_of(world, gate);
  return is_shut(world, gate) && (parts.door ? parts.door->key.has_value() : !parts.health);
}

}  // namespace

Routes::Routes(const RegionMap& region_map, const World& world, RegionHandle start)
    : region_map_(region_map), world_(world), arrivals_(region_map.size()) {
  std::deque<RegionHandle> open;
  const auto offer = [&](RegionHandle region, const Arrival& arrival) {
    Arrival& known = arrivals_[region.index()];
    if (known.legs >= 0 && known.legs <= arrival.legs) return;
    known = arrival;
    open.push_back(region);
  };
  offer(start, {.legs = 0});
  for (; !open.empty(); open.pop_front()) {
    const RegionHandle here = open.front();
    const std::int64_t legs = arrivals_[here.index()].legs;
    for (const RegionHandle next : region_map[here].neighbours) {
      const std::vector<ObjectHandle>& gates = region_map[next].gates;
      if (std::ranges::any_of(gates, [&](ObjectHandle gate) { return is_locked(world, gate); }))
        continue;
      const auto shut =
          std::ranges::count_if(gates, [&](ObjectHandle gate) { return is_shut(world, gate); });
      offer(next, {here, {}, legs + shut});
    }
    for (const ObjectHandle exit : region_map.exits_from(here)) {
      const sim::SceneHandle scene = destination_of(world, exit);
      const bool is_barred = parts_of(world, exit).door && is_locked(world, exit);
      if (scene && world[exit].active && !is_barred)
        offer(region_map.arrival_in(scene), {here, exit, legs + 1});
    }
  }
}

std::optional<Standpoint> Routes::easiest(std::span<const Standpoint> standpoints) const {
  std::optional<Standpoint> best;
  for (const Standpoint& standpoint : standpoints) {
    const std::int64_t legs = arrivals_[standpoint.region.index()].legs;
    if (legs >= 0 && (!best || legs < arrivals_[best->region.index()].legs)) best = standpoint;
  }
  return best;
}

std::vector<Routes::Leg> Routes::to(RegionHandle region) const {
  std::vector<Leg> legs;
  for (; arrivals_[region.index()].from; region = arrivals_[region.index()].from) {
    const Arrival& arrival = arrivals_[region.index()];
    if (arrival.exit) legs.push_back({arrival.exit, arrival.from, true});
    for (const ObjectHandle gate : region_map_[region].gates) {
      if (is_shut(world_, gate)) legs.push_back({gate, arrival.from});
    }
  }
  std::ranges::reverse(legs);
  return legs;
}

}  // namespace satchel::analysis
