#pragma once

#include "base/random.h"
#include "conformance/edges.h"
#include "conformance/test_project.h"

namespace satchel::conformance {

// Throws `invalid` unless sequences have some way to fill the adapter's bag.
void require_a_way_in(const Abilities& abilities);

// Plays about `length` steps that the adapter supports. Each is chosen by looking at the game's
// state, so that counts land on, just under and just over the nearest limit.
void generate_sequence(ReferenceGame& reference_game, const TestProject& test_project,
                       RandomStream dice, std::size_t length, Edges& edges);

}  // namespace satchel::conformance
