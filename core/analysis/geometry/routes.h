#pragma once

#include "analysis/geometry/region_map.h"

namespace satchel::analysis {

// The shortest routes from one region that need no item. A route may walk, clear gates that have no
// key, and take exits.
class Routes {
 public:
  // A gate to clear or an exit to take, and the region to do that from.
  struct Leg {
    ObjectHandle object;
    RegionHandle from;
    bool is_exit = false;
  };

  Routes(const RegionMap& region_map, const World& world, RegionHandle start);

  // Returns the standpoint that takes the fewest legs to reach, if any can be reached.
  std::optional<Standpoint> easiest(std::span<const Standpoint> standpoints) const;
  bool lead_to(RegionHandle region) const { return arrivals_[region.index()].legs >= 0; }
  // Whether the region can be reached without clearing a gate or taking an exit.
  bool is_a_walk_to(RegionHandle region) const { return arrivals_[region.index()].legs == 0; }
  std::vector<Leg> to(RegionHandle region) const;

 private:
  // How the best route enters a region. `legs` is negative if no route does.
  struct Arrival {
    RegionHandle from;
    ObjectHandle exit;
    std::int64_t legs = -1;
  };

  const RegionMap& region_map_;
  const World& world_;
  std::vector<Arrival> arrivals_;  // By region.
};

}  // namespace satchel::analysis
