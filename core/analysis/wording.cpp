#include "analysis/wording.h"

#include <fmt/format.h>

#include "analysis/geometry/region_map.h"
#include "base/text/text.h"
#include "model/edit/object_ids.h"

namespace satchel::analysis {
namespace {

constexpr std::size_t kMostNamed = 5;

// The noun for an object. One with several parts goes by the part that matters most.
std::string_view noun_for(const World& world, ObjectHandle object) {
  const SceneObject& parts = parts_of(world, object);
  if (parts.exit) return "exit";
  if (parts.container) return "container";
  if (parts.door) return "door";
  if (parts.shop) return "shop";
  return world[object].pile.item ? "pickup" : "object";
}

// The main scene always has a handle, even if no object is in it, so it may not count.
bool has_other_scenes(const World& world, sim::SceneHandle scene) {
  const std::size_t scenes = world.content().scenes.size();
  if (scenes != 2) return scenes > 2;
  return std::ranges::any_of(world.state().objects,
                             [&](const sim::Object& object) { return object.scene != scene; });
}

std::string at_position(const sim::Object& object) {
  return fmt::format(" at [{:g}, {:g}]", object.position.x, object.position.y);
}

// An object that was dropped in play has no record, and so no name.
std::optional<std::string> given_name_of(const World& world, ObjectHandle object) {
  const Record* record = world.content().project().find_record(object_key(world[object].id));
  if (record == nullptr) return std::nullopt;
  return unpack<SceneObject>(*record).name;
}

}  // namespace

std::string bare(std::string_view id) {
  const bool is_plain = std::ranges::all_of(id, [](char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '_';
  });
  return is_plain ? std::string(id) : quote(id);
}

std::string listed(std::vector<std::string> phrases) {
  if (const std::size_t all = phrases.size(); all > kMostNamed + 1) {
    phrases.resize(kMostNamed);
    phrases.push_back(fmt::format("{} more", all - kMostNamed));
  }
  if (phrases.size() < 2) return phrases.empty() ? "" : phrases.front();
  return fmt::format("{} and {}", fmt::join(phrases.begin(), phrases.end() - 1, ", "),
                     phrases.back());
}

std::string listed_labels(std::span<const ObjectHandle> objects,
                          const std::function<std::string(ObjectHandle)>& label) {
  std::vector<std::string> phrases(objects.size());
  const std::size_t shown = std::min(objects.size(), kMostNamed + 1);
  for (std::size_t index = 0; index < shown; ++index) phrases[index] = label(objects[index]);
  return listed(std::move(phrases));
}

std::string label_of(const World& world, ObjectHandle object) {
  return label_without_scene(world, object) + scene_suffix(world, object);
}

std::string label_without_scene(const World& world, ObjectHandle object) {
  const std::optional<std::string> name = given_name_of(world, object);
  const std::string_view noun = noun_for(world, object);
  // A door that is named "door" is better known as "door 9".
  if (!name || *name == noun) return short_label_of(world, object);
  std::string label = fmt::format("{} {}", noun, quote(*name));
  if (world.content().project().users_of(kObjectNames, *name, 2).size() > 1)
    label += at_position(world[object]);
  return label;
}

std::string scene_suffix(const World& world, ObjectHandle object) {
  const sim::SceneHandle scene = world[object].scene;
  if (!has_other_scenes(world, scene)) return {};
  return " in scene " + quote(world.content().scenes[scene]);
}

std::string short_label_of(const World& world, ObjectHandle object) {
  const sim::Object& placed = world[object];
  if (!is_hashed_id(placed.id)) return fmt::format("{} {}", noun_for(world, object), placed.id);
  return fmt::format("the {}{}", noun_for(world, object), at_position(placed));
}

}  // namespace satchel::analysis
