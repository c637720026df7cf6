#pragma once

#include "sim/bags/move_plan.h"

namespace satchel::analysis {

// Why something cannot be done, in two halves: the cause, "key weighs 40 and the limit is 20", and
// its consequence, "it cannot be carried". A diff replaces the cause with the edit that brought it
// about.
struct Reason {
  std::string cause;
  std::string consequence;
  // The item that the cause is about, if any.
  std::string item;

  auto operator<=>(const Reason&) const = default;
};

// Finds out what fits in an empty bag by asking the simulation, so that the analysis does not
// restate the inventory rules.
class CapacityProbe {
 public:
  enum class LoadFit : std::uint8_t { fits, needs_more_slots, never_fits };

  explicit CapacityProbe(const Project& project);

  // Whether all of these items fit at once, and if not, whether more slots would help.
  LoadFit try_load(const Map<std::int64_t>& load);
  // Returns how many of `count` fit at once.
  std::int64_t room_for(std::string_view item, std::int64_t count);
  // Explains why `count` units do not fit.
  Reason why_not(std::string_view item, std::int64_t count);

 private:
  sim::Move giving(std::string_view item, std::int64_t count);

  sim::World world_;
  sim::BagHandle bag_;
};

}  // namespace satchel::analysis
