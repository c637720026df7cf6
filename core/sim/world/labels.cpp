#include "sim/world/labels.h"

#include <fmt/format.h>

#include "base/text/text.h"

namespace satchel::sim {
namespace {

// An id below this was probably chosen by a person, who will recognise it.
constexpr std::int64_t kFirstLongId = 1'000'000;

std::optional<std::string> name_in_level(const World& world, ObjectHandle handle) {
  const Object& object = world[handle];
  if (object.static_object) return world[object.static_object].parts->name;
  if (world.was_dropped(handle)) return std::nullopt;
  return unpack<SceneObject>(*world.content().project().find_record(object_key(object.id))).name;
}

}  // namespace

std::string object_label(const World& world, ObjectHandle object, std::string_view noun) {
  const Object& target = world[object];
  const std::string_view scene = world.content().scenes[target.scene];
  if (const std::optional<std::string> name = name_in_level(world, object))
    return fmt::format("{} {} in scene {}", noun, quote(*name), quote(scene));
  if (target.id >= kFirstLongId) {
    return fmt::format("{} {} at [{:g}, {:g}] in scene {}", noun, target.id, target.position.x,
                       target.position.y, quote(scene));
  }
  if (scene == kMainScene) return fmt::format("{} {}", noun, target.id);
  return fmt::format("{} {} in scene {}", noun, target.id, quote(scene));
}

std::string bag_label(const World& world, BagHandle bag) {
  const ObjectHandle container = world[bag].container;
  if (container && (name_in_level(world, container) || world[container].id >= kFirstLongId))
    return object_label(world, container, "container");
  return quote(world[bag].name);
}

}  // namespace satchel::sim
