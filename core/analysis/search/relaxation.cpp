#include "analysis/search/relaxation.h"

namespace satchel::analysis {

Relaxation relaxation_of(const PetriNet& net, const Marking& marking, const TransitionSet& among,
                         Budget& budget) {
  Relaxation relaxation{TransitionSet(net), marking};
  propagate(net, among, budget, [&](TransitionHandle handle) {
    const Transition& transition = net[handle];
    if (relaxation.transitions.has(handle) || marking.is_exhausted(transition) ||
        !relaxation.best_case.has_inputs_for(transition))
      return false;
    relaxation.transitions.add(handle);
    if (transition.makes) relaxation.best_case.facts.set(transition.makes);
    for (const Gain& gain : transition.gains) {
      std::int64_t& held = relaxation.best_case.tokens[gain.resource.index()];
      held = transition.repeatable ? kUnlimited : capped_sum(held, gain.count);
    }
    return true;
  });
  return relaxation;
}

}  // namespace satchel::analysis
