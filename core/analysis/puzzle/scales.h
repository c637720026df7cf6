#pragma once

#include "sim/bags/move_plan.h"

namespace satchel::analysis {

// Why something cannot be done, in two halves: "key weighs 40 and the limit is 20", so "it cannot
// be carried". A diff tells the first half as the change that brought it about.
struct Reason {
  std::string cause;
  std::string consequence;
  std::string item;  // That the cause is about, if any.

  auto operator<=>(const Reason&) const = default;
};

// An empty bag to try loads in, under the simulation's own rules.
class Scales {
 public:
  enum class Verdict : std::uint8_t { fits, needs_more_places, never_fits };

  explicit Scales(const Project& project);

  Verdict weigh(const Map<std::int64_t>& load);
  // How many of them fit at once.
  std::int64_t room_for(std::string_view item, std::int64_t count);
  // For a count that does not fit.
  Reason why_not(std::string_view item, std::int64_t count);

 private:
  sim::Move giving(std::string_view item, std::int64_t count);

  sim::World world_;
  sim::BagHandle bag_;
};

}  // namespace satchel::analysis
