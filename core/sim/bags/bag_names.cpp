#include "sim/bags/bag_names.h"

#include <fmt/format.h>

#include <set>

#include "base/text/text.h"
#include "sim/world/setup.h"

namespace satchel::sim {
namespace {

std::string digits_of(std::string_view name) {
  std::string digits;
  for (const char c : name) {
    if (c >= '0' && c <= '9') digits += c;
  }
  return digits;
}

// Whether a name ends in a letter that stands alone, as "shelf_a" and "shelfB" do.
bool is_lettered(std::string_view name) {
  if (name.size() < 2) return false;
  const bool is_capital = name.back() >= 'A' && name.back() <= 'Z';
  return is_capital || std::string_view(" _-.:").find(name[name.size() - 2]) != std::string::npos;
}

// Whether `name` looks like a typing mistake for `known`. Names in a series, such as "shelf1" and
// "shelf2", differ on purpose and do not count.
bool is_slip_for(std::string_view name, std::string_view known) {
  if (known.empty() || digits_of(name) != digits_of(known)) return false;
  const bool in_a_series =
      is_lettered(name) && is_lettered(known) && lowercase(name).back() != lowercase(known).back();
  if (in_a_series) return false;
  // nearly_equal reads a last s as a plural. With another after it, "chets" is one edit from
  // "chest".
  return nearly_equal(name, known) ||
         nearly_equal(std::string(name) + 's', std::string(known) + 's');
}

// A container's bag is "object:7", but people write "chest", "7" or "objetc:7".
bool is_slip_for(std::string_view name, const SceneObject& container) {
  const std::size_t colon = name.find(':');
  if (colon != std::string_view::npos && nearly_equal(name.substr(0, colon + 1), kContainerPrefix))
    name.remove_prefix(colon + 1);
  return name == std::to_string(*container.id) ||
         (container.name && is_slip_for(name, *container.name));
}

// The bag that a new name is probably a slip for. Of several it is the first by name, because
// loading a save changes the order of the bags.
std::optional<std::string_view> bag_meant_by(const World& world, std::string_view name) {
  std::optional<std::string_view> meant;
  for (const Bag& bag : world.state().bags) {
    const bool is_like =
        bag.container && is_slip_for(name, *world[world[bag.container].static_object].parts);
    if ((is_like || is_slip_for(name, bag.name)) && (!meant || bag.name < *meant)) meant = bag.name;
  }
  return meant;
}

Error no_such_bag(std::string_view name, std::string_view hint, const Path& path) {
  return error_at(ErrorCode::not_found, path.pointer(),
                  fmt::format("there is no bag {}{}", quote(name), hint));
}

}  // namespace

BagHandle existing_bag(const World& world, std::string_view name, const Path& path) {
  if (const BagHandle bag = find_bag(world, name)) return bag;
  if (const auto meant = bag_meant_by(world, name))
    throw no_such_bag(name, fmt::format("; did you mean {}?", quote(*meant)), path);
  std::set<std::string_view> names;
  for (const Bag& bag : world.state().bags) names.insert(bag.name);
  throw no_such_bag(name, did_you_mean(name, names), path);
}

BagHandle bag_if_any(const World& world, std::string_view name, const Path& path) {
  if (const BagHandle bag = find_bag(world, name)) return bag;
  const std::optional<std::string_view> meant = bag_meant_by(world, name);
  if (!meant) return {};
  throw no_such_bag(name,
                    fmt::format("; did you mean {}? To make a bag of this name, send \"create\": "
                                "true, or call create_bag in a script",
                                quote(*meant)),
                    path);
}

BagHandle bag_to_fill(World& world, std::string_view name, const Path& path) {
  const BagHandle bag = bag_if_any(world, name, path);
  return bag ? bag : find_or_add_bag(world, name);
}

}  // namespace satchel::sim
