#pragma once

#include "sim/world/world.h"

// Finds bags by the names that users type. Any new name can make a bag, so one that looks like a
// slip (a typing mistake) for an existing bag is refused. Otherwise items would go, unnoticed, to a
// bag that nobody reads.
namespace satchel::sim {

// Throws `not_found`, with a suggestion, if there is no such bag.
BagHandle existing_bag(const World& world, std::string_view name, const Path& path);

// Returns an empty handle for a new name. Throws `not_found` if it looks like a slip.
BagHandle bag_if_any(const World& world, std::string_view name, const Path& path);

// Makes a bag for a new name. Throws `not_found` if it looks like a slip.
BagHandle bag_to_fill(World& world, std::string_view name, const Path& path);

}  // namespace satchel::sim
