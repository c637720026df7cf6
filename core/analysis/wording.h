#pragma once

#include "sim/world/world.h"

// How findings name things.
namespace satchel::analysis {

// Returns an id unchanged if it is one plain word, and otherwise in quotes.
std::string bare(std::string_view id);

// Joins phrases as "a, b and c". A long list is cut short: "a, b, c, d, e and 7 more".
std::string listed(std::vector<std::string> phrases);

// What a message calls an object: `door "vault"`, or `door "vault" in scene "cellar"` if the
// project has more than one scene. Objects that share a name are told apart by position, and an
// object with no name gets its short label.
std::string label_of(const sim::World& world, sim::ObjectHandle object);

// The two halves of a label, for a sentence that gives the scene once for several objects. The
// suffix is empty if the project has only one scene.
std::string label_without_scene(const sim::World& world, sim::ObjectHandle object);
std::string scene_suffix(const sim::World& world, sim::ObjectHandle object);

// "door 9", or "the door at [4, 2]" if the id is a long hash that nobody would recognise. It is
// used in witnesses and hashed into some finding ids, so its wording must not change.
std::string short_label_of(const sim::World& world, sim::ObjectHandle object);

// One of the functions above.
using Labeller = std::string (*)(const sim::World& world, sim::ObjectHandle object);

// Like `listed`, but it works out only the labels that are shown.
std::string listed_labels(std::span<const sim::ObjectHandle> objects,
                          const std::function<std::string(sim::ObjectHandle)>& label);

}  // namespace satchel::analysis
