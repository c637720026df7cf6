#pragma once

#include "model/project/project.h"

namespace satchel::scenario {

// Looks through a declared type for a place where `key` would make sense: a field of that name, or
// a map that can have that key. Returns the dotted path from the top of the type, such as
// "player.balances.gold" for "gold".
std::optional<std::string> find_place_for(std::string_view key, const Outline& outline,
                                          const Project& project);

}  // namespace satchel::scenario
