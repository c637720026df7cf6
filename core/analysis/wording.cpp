#include "analysis/wording.h"

#include <fmt/format.h>

#include "analysis/space/atlas.h"
#include "base/text/text.h"
#include "model/edit/object_ids.h"

namespace satchel::analysis {
namespace {

// What the object is, above all.
std::string_view noun_for(const World& world, ObjectHandle object) {
  const SceneObject& parts = parts_of(world, object);
  if (parts.exit) return "exit";
  if (parts.container) return "container";
  if (parts.door) return "door";
  if (parts.shop) return "shop";
  return world[object].pile.item ? "pickup" : "object";
}

}  // namespace

std::string bare(std::string_view id) {
  const bool is_plain = std::ranges::all_of(id, [](char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '_';
  });
  return is_plain ? std::string(id) : quote(id);
}

std::string listed(std::vector<std::string> phrases) {
  constexpr std::size_t kMostNamed = 5;
  if (const std::size_t all = phrases.size(); all > kMostNamed + 1) {
    phrases.resize(kMostNamed);
    phrases.push_back(fmt::format("{} more", all - kMostNamed));
  }
  if (phrases.size() < 2) return phrases.empty() ? "" : phrases.front();
  return fmt::format("{} and {}", fmt::join(phrases.begin(), phrases.end() - 1, ", "),
                     phrases.back());
}

std::string label_of(const World& world, ObjectHandle object) {
  const sim::Object& placed = world[object];
  if (!is_hashed_id(placed.id)) return fmt::format("{} {}", noun_for(world, object), placed.id);
  return fmt::format("the {} at [{:g}, {:g}]", noun_for(world, object), placed.position.x,
                     placed.position.y);
}

}  // namespace satchel::analysis
