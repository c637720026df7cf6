#pragma once

#include "analysis/search/relaxation.h"

namespace satchel::analysis {

enum class SearchMode : std::uint8_t {
  // Fires whatever it takes to make a goal true.
  reach_goal,
  // Fires only sensible transitions, and looks for those that put the goal out of reach.
  find_dead_end,
  // The same, but the player may also leave things behind at a one-way exit.
  find_early_exit,
};

// The part of the net that can still affect some goals. Two markings that agree on everything in
// their slice have the same future, so the search treats them as one.
struct Slice {
  TransitionSet transitions;  // Those nearest to the goals first.
  // The facts that they need and that are not yet true.
  Flags<Fact> facts;
  std::vector<std::int64_t> wanted;  // By resource: the most that any one of them needs.

  // A hash of the slice and of the marking's tokens within it.
  Digest digest_of(const Marking& marking) const;
};

Slice slice_of(const PetriNet& net, const Marking& marking, const TransitionSet& among,
               std::span<const Fact> goals, SearchMode mode, Budget& budget);

}  // namespace satchel::analysis
