#pragma once

#include "sim/world/world.h"

// How messages refer to objects and bags. A level importer makes ids of up to 15 digits, which mean
// nothing to a person, so a message never gives such an id alone.
namespace satchel::sim {

// A phrase that starts with the noun:
//   door "vault" in scene "cellar"                       if the object has a name
//   door 281474976710655 at [4, 2] in scene "cellar"     if it has only a long id
//   door 9                                               if it has a short id and is in "main"
std::string object_label(const World& world, ObjectHandle object, std::string_view noun = "object");

// The bag's name in quotes or, for a container with a name or a long id, the label of its object.
std::string bag_label(const World& world, BagHandle bag);

}  // namespace satchel::sim
