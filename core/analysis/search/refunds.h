#pragma once

#include "analysis/search/slice.h"

namespace satchel::analysis {

// Matches each door that uses up a key with a like key that is sure to be found on the way there,
// or just behind it, and records that in the net as a refund. No key is counted for two doors. A
// refunded door costs nothing, so the search can open it without branching. Otherwise a dungeon
// whose keys are all alike would be searched in every order that its doors can be opened.
//
// It also marks as decisive the doors behind which the game can be won at no further cost.
void find_refunds(PetriNet& net, const Marking& start, const TransitionSet& certain, Fact won,
                  Budget& budget);

}  // namespace satchel::analysis
