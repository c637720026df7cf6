#include "scenario/field_hint.h"

#include <fmt/format.h>

#include <deque>

#include "base/text/text.h"

namespace satchel::scenario {
namespace {

struct NestedField {
  const Field* field;
  std::string path;
};

// Every field that can be reached through records alone, with the shallowest first.
std::deque<NestedField> fields_within(const Outline& outline) {
  constexpr std::size_t kMostFields = 1000;  // A type may contain itself.
  std::deque<NestedField> found;
  for (const Field& field : outline.unwrapped().fields)
    found.push_back({&field, std::string(field.name)});
  for (std::size_t next = 0; next < found.size() && found.size() < kMostFields; ++next) {
    for (const Field& field : found[next].field->type->outline.unwrapped().fields)
      found.push_back({&field, fmt::format("{}.{}", found[next].path, field.name)});
  }
  return found;
}

bool can_have_key(const Field& field, std::string_view key, const Project& project) {
  const Outline& outline = field.type->outline.unwrapped();
  if (outline.shape != Shape::map || outline.element->outline.shape == Shape::map) return false;
  const Domain* keys = field.constraints.refers_to;
  if (keys == nullptr) return std::ranges::count(field.constraints.one_of, key) != 0;
  return (keys == &kCurrencies && (key == kGold || key == kEnergy)) || project.defines(*keys, key);
}

}  // namespace

std::optional<std::string> find_place_for(std::string_view key, const Outline& outline,
                                          const Project& project) {
  std::optional<std::string> in_a_map;
  for (const auto& [field, path] : fields_within(outline)) {
    if (field->name == key) return path;
    // "gold" is often an item as well as a currency, but an actor holds it as a balance.
    const bool is_better = !in_a_map || field->constraints.refers_to == &kCurrencies;
    if (is_better && can_have_key(*field, key, project))
      in_a_map = fmt::format("{}.{}", path, printable(key));
  }
  return in_a_map;
}

}  // namespace satchel::scenario
