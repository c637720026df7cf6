#include "model/edit/validator.h"

#include <fmt/format.h>

#include <utility>

#include "base/text/text.h"

namespace satchel {
namespace {

std::string not_summable(const Item& item, const std::string& property) {
  return fmt::format("must be a number, 0 or more, because the inventory limit sums {}; it is {}",
                     quote(property), printable(item.properties.at(property).json));
}

}  // namespace

Item blank_item(const Project& project) {
  Item item;
  const std::vector<std::string>& categories = project.inventory().categories;
  if (!categories.empty() && !project.defines(kCategories, item.category))
    item.category = categories.front();
  return item;
}

void Validator::check_mode(std::string_view key, bool exists, Mode mode, const Path& path) {
  if (mode != (exists ? Mode::create : Mode::update)) return;
  fail(Path(path, "id"), fmt::format("{} {}, and the mode is {}", label_of(key),
                                     exists ? "already exists" : "does not exist", name_of(mode)));
}

void Validator::check_reference(const Domain& domain, const Path& path, const std::string& name) {
  if (&domain == &kUniqueValues) unique_values.push_back({&domain, name, path.pointer()});
  // An empty name is a required one that is missing, which has been reported.
  if (domain.open || name.empty()) return;
  std::string key = key_for(domain, name);
  if (settled_.contains(key)) return;
  const bool defined = project_.defines(domain, name);
  if (!defined) unresolved.push_back({&domain, name, path.pointer()});
  if (defined || (adopting_ && project_.inventory().names_in(domain) != nullptr))
    settled_.insert(std::move(key));
}

void Validator::fail(const Path& path, std::string message) {
  problems.push_back({path.pointer(), std::move(message)});
}

void Validator::complete(Item& item, const Path& path) {
  if (item.name.empty()) item.name = item.id;
  const std::optional<Limit>& limit = project_.inventory().limit;
  bool breaks_the_limit = limit && !item.amount_of(limit->property);
  for (const Property& property : project_.properties()) {
    std::optional<std::string> fault = property.fault_in(item);
    if (!fault) continue;
    fail(Path(Path(path, "properties"), property.id), std::move(*fault));
    breaks_the_limit = breaks_the_limit && property.id != limit->property;  // Once is enough.
  }
  if (breaks_the_limit)
    fail(Path(Path(path, "properties"), limit->property), not_summable(item, limit->property));
}

void Validator::complete(const SceneObject& object, const Path& path) {
  if (object.id > kMaxObjectId) fail(path, "the highest id is taken; give this object an id");
  const std::optional<Container>& container = object.container;
  if (container && container->capacity != 0 &&
      std::cmp_greater(container->items.size(), container->capacity)) {
    fail(Path(Path(path, "container"), "items"),
         fmt::format("has {} different items, but the capacity is {}", container->items.size(),
                     container->capacity));
  }
}

void Validator::complete(const Inventory& inventory, const Path& path) {
  const std::optional<Limit>& old = project_.inventory().limit;
  if (!inventory.limit || (old && old->property == inventory.limit->property)) return;
  const std::string& property = inventory.limit->property;
  project_.for_each<Item>([&](const Item& item) {
    if (item.amount_of(property)) return;
    fail(Path(Path(path, "limit"), "property"),
         fmt::format("in item {}, this {}", quote(item.id), not_summable(item, property)));
  });
}

// The items that are there already must meet a declaration.
void Validator::complete(const Property& property, const Path& path) {
  const bool is_numeric = property.type == PropertyType::any ||
                          property.type == PropertyType::number ||
                          property.type == PropertyType::integer;
  if ((property.min || property.max) && !is_numeric)
    return fail(Path(path, property.min ? "min" : "max"), "is only for numbers");
  if (property.min && property.max && *property.max < *property.min)
    return fail(Path(path, "max"), fmt::format("must be at least min, which is {}", *property.min));
  Map<std::string> holders;
  project_.scan(kItems, [&](const Record& record) {
    Item item = unpack<Item>(record);
    const auto refuse = [&](const std::string& fault) {
      fail(path, fmt::format("in item {}: {}", quote(item.id), fault));
    };
    if (const auto fault = property.fault_in(item)) refuse(*fault);
    const ReferenceVisitor visitor = [&](const Domain& domain, const Path&, std::string& name) {
      if (&domain == &kItems) {
        if (!project_.defines(kItems, name)) refuse("there is no item " + quote(name));
      } else if (const auto [first, added] = holders.emplace(name, item.id); !added) {
        refuse(fmt::format("item {} has {} too", quote(first->second), printable(name)));
      }
    };
    property.visit(item, visitor, path);
    return true;
  });
}

void Validator::complete(const Recipe& recipe, const Path& path) {
  if (!recipe.per_level.empty() && recipe.ingredients.empty())
    fail(Path(path, "per_level"), "needs an ingredient to take the level from");
}

void Validator::complete(const LootTable& table, const Path& path) {
  const Path entries(path, "entries");
  for (std::size_t index = 0; index < table.entries.size(); ++index) {
    const LootEntry& entry = table.entries[index];
    if (entry.item.has_value() == entry.table.has_value())
      fail(Path(entries, index), "needs either an item or a table");
    if (entry.max && *entry.max < entry.min) {
      fail(Path(Path(entries, index), "max"),
           fmt::format("must be at least min, which is {}, not {}", entry.min, *entry.max));
    }
  }
  if (table.rolls > 0 && table.nothing == 0 && table.entries.empty())
    fail(entries, "there is nothing to roll for; add an entry, or set rolls to 0");
}

}  // namespace satchel
