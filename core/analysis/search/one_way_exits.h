#pragma once

#include "analysis/search/slice.h"

namespace satchel::analysis {

// Finds a dead end that comes of taking a one-way exit without something. The ordinary search for
// dead ends misses those, because it treats picking things up as safe and does it at once. Where
// there is a choice, this fires only the `allowed` transitions.
std::optional<FiringSequence> dead_end_by_one_way_exit(const PetriNet& net,
                                                       const TransitionSet& transitions,
                                                       const Marking& start, Fact goal,
                                                       const TransitionSet& allowed,
                                                       Budget& budget);

}  // namespace satchel::analysis
