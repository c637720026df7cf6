#pragma once

#include "analysis/model/game_model.h"

namespace satchel::analysis {

// Explains why some facts are true in no play, for the messages of findings.
class Diagnosis {
 public:
  Diagnosis(const World& world, const GameModel& model, const TransitionSet& transitions,
            Budget& budget);

  // Returns the first transition on the way to the fact that can never fire. It is empty if walls
  // block every path.
  TransitionHandle blocker_of(Fact fact) const { return blockers_[fact.index()]; }
  // Returns the root cause of a blocked transition. It follows keys that lie behind other doors
  // back to the first thing that is missing.
  Reason reason_for(TransitionHandle blocker) const;

 private:
  // `asked` holds the resources already being explained, so that a cycle is noticed.
  Reason shortage_of(ResourceHandle resource, std::set<ResourceHandle>& asked) const;
  Reason shortage_for(const Transition& producer, ResourceHandle resource,
                      std::set<ResourceHandle>& asked) const;
  ResourceHandle key_to(TransitionHandle blocker) const;
  // Whether some play gets to where the transition could fire, given the resources.
  bool is_at_hand(const Transition& transition) const;
  bool is_ever_had(ResourceHandle resource) const;

  const World& world_;
  const GameModel& model_;
  const PetriNet& net_;
  const TransitionSet& transitions_;
  Flags<Fact> reached_;
  std::vector<TransitionHandle> blockers_;  // By fact.
};

}  // namespace satchel::analysis
