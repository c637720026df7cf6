#pragma once

#include "analysis/search/budget.h"
#include "analysis/search/petri_net.h"

namespace satchel::analysis {

// Returns the purchases among `junk` that leave the player poorest once everything has been sold
// back. If any mix of junk leads to a dead end then this one does, so no other needs to be
// searched. Each transition in `junk` must be enabled and have a `loss`.
FiringSequence worst_junk_purchases(const PetriNet& net, const Marking& marking,
                                    std::span<const TransitionHandle> junk, Budget& budget);

}  // namespace satchel::analysis
