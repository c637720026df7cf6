#pragma once

#include "analysis/search/transition_set.h"

namespace satchel::analysis {

// The delete relaxation: what could happen if nothing were ever used up. It takes close to linear
// time, and whatever it does not include cannot happen in any play.
struct Relaxation {
  // The transitions that could fire, each after those that it depends on.
  TransitionSet transitions;
  // An upper bound on every marking that can be reached.
  Marking best_case;
};

Relaxation relaxation_of(const PetriNet& net, const Marking& marking, const TransitionSet& among,
                         Budget& budget);

}  // namespace satchel::analysis
