#pragma once

#include "conformance/reference_game.h"

namespace satchel::conformance {

// How often the sequences reached each edge case, such as an exactly full bag. A count of 0 means
// that the case was not tested, even if the adapter passed.
struct Edges {
  std::int64_t full_bag = 0;
  std::int64_t exact_limit = 0;
  std::int64_t last_slot = 0;
  std::int64_t partial_fit = 0;
  std::int64_t failed_transfer = 0;
  std::int64_t exact_price = 0;

  static void describe(Fields<Edges>& fields);
};

// How near the player is to the inventory's limits. A field is empty if there is no such limit.
struct Headroom {
  std::optional<Decimal> load;
  std::optional<std::int64_t> slots;
  std::int64_t gold = 0;

  static Headroom of(const sim::World& world);
};

// Plays the step, and counts the edges that it reaches.
void play_and_count(ReferenceGame& reference_game, const TrialStep& step, Edges& edges);

}  // namespace satchel::conformance
