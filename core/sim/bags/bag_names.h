#pragma once

#include "sim/world/world.h"

// How a name finds a bag. Any new name can make one, so a name that looks like a slip for a bag
// that is there is refused: items would otherwise go, unnoticed, to a bag that nobody reads.
namespace satchel::sim {

// Throws `not_found`, with a suggestion, if there is no such bag.
BagHandle existing_bag(const World& world, std::string_view name, const Path& path);

// The bag, or an empty handle for a new name. Throws `not_found` for a name that looks like a slip.
BagHandle bag_if_any(const World& world, std::string_view name, const Path& path);

// The bag, which a new name makes. Throws `not_found` for a name that looks like a slip.
BagHandle bag_to_fill(World& world, std::string_view name, const Path& path);

}  // namespace satchel::sim
