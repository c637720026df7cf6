#pragma once

#include "analysis/search/budget.h"
#include "analysis/search/petri_net.h"

namespace satchel::analysis {

// Finds how often to fire each of some repeatable transitions so that no resource shrinks and at
// least one grows. Returns nothing if there is no such mix. The mix is minimal: no transition in it
// can be left out.
std::optional<FiringSequence> find_profitable_mix(const PetriNet& net,
                                                  std::vector<TransitionHandle> transitions,
                                                  Budget& budget);

}  // namespace satchel::analysis
