#pragma once

#include "sim/world/world.h"

// How findings name things.
namespace satchel::analysis {

// As it is if it is one plain word, and otherwise in quotes.
std::string bare(std::string_view id);

// "a, b and c", or past a few, "a, b, c and 7 more".
std::string listed(std::vector<std::string> phrases);

// "door 9". An object from a level editor goes by its place, since nobody knows it by its id.
std::string label_of(const sim::World& world, sim::ObjectHandle object);

}  // namespace satchel::analysis
