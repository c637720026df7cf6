#include "model/records/property.h"

#include <fmt/format.h>

#include "base/json/json.h"
#include "base/text/number.h"
#include "base/text/text.h"
#include "model/project/project.h"
#include "model/records/item.h"

namespace satchel {
namespace {

bool has_type(std::string_view json, PropertyType type) {
  switch (type) {
    case PropertyType::text:
    case PropertyType::item:
      return json.starts_with('"');
    case PropertyType::number:
      return parse_double(json).has_value();
    case PropertyType::integer:
      return parse_integer(json).has_value();
    case PropertyType::boolean:
      return json == "true" || json == "false";
    default:
      return true;
  }
}

std::string_view wanted(PropertyType type) {
  constexpr auto kWanted = std::to_array<std::string_view>(
      {"", "text", "a number", "a whole number", "true or false", "an item's id"});
  return kWanted.at(static_cast<std::size_t>(type));
}

std::string shown(const std::string& json) { return parse_json(json).root().brief(); }

std::string not_allowed(const Property& property, const std::string& json) {
  constexpr std::size_t kMostListed = 12;
  std::vector<std::string> allowed;
  Suggestion suggestion(replace_all(json, "\"", ""));
  for (const FreeValue& value : property.values) {
    if (allowed.size() < kMostListed) allowed.push_back(shown(value.json));
    suggestion.consider(replace_all(value.json, "\"", ""));
  }
  return fmt::format("must be one of {}{}, not {}{}", fmt::join(allowed, ", "),
                     allowed.size() < property.values.size() ? " and more" : "", shown(json),
                     suggestion.hint());
}

// Values are canonical JSON, so most of this needs no parsing.
std::optional<std::string> fault_in_one(const Property& property, const std::string& json) {
  const bool ranged = property.min || property.max;
  const PropertyType type =
      ranged && property.type == PropertyType::any ? PropertyType::number : property.type;
  if (!has_type(json, type)) return fmt::format("must be {}, not {}", wanted(type), shown(json));
  if (const std::optional<double> number = ranged ? parse_double(json) : std::nullopt) {
    if (property.min && *number < *property.min)
      return fmt::format("must be at least {}, not {}", *property.min, json);
    if (property.max && *number > *property.max)
      return fmt::format("must be at most {}, not {}", *property.max, json);
  }
  if (!property.values.empty() && std::ranges::count(property.values, json, &FreeValue::json) == 0)
    return not_allowed(property, json);
  return std::nullopt;
}

}  // namespace

std::optional<std::string> Property::fault_in(const Item& item) const {
  const auto found = item.properties.find(id);
  if (found == item.properties.end())
    return required ? std::optional(quote(id) + " is required of every item") : std::nullopt;
  const std::string& json = found->second.json;
  if (!list) return fault_in_one(*this, json);
  const Document document = parse_json(json);
  if (!document.root().is_list()) return "must be a list, not " + document.root().brief();
  for (const Value element : document.root()) {
    if (auto fault = fault_in_one(*this, to_json(element))) return "each " + *fault;
  }
  return std::nullopt;
}

void Property::visit(Item& item, const ReferenceVisitor& visitor, const Path& item_path) const {
  const auto found = item.properties.find(id);
  if (found == item.properties.end() || !is_indexed()) return;
  const Path properties(item_path, "properties");
  const Path path(properties, id);
  std::string& json = found->second.json;
  if (unique) {
    std::string claim = fmt::format("{} = {}", id, json);
    visitor(kUniqueValues, path, claim);
  }
  if (type != PropertyType::item || fault_in(item)) return;

  const Document document = parse_json(json);
  const auto follow = [&](auto names) {
    Codec<decltype(names)>::visit(names, {visitor, path, {.refers_to = &kItems}});
    json = encode(names);
  };
  list ? follow(decode<std::vector<std::string>>(document.root()))
       : follow(std::string(document.root().text()));
}

void Property::describe(Fields<Property>& fields) {
  fields.add("id", &Property::id, "Its key in an item's properties")
      .required()
      .name(kProperties.max_length);
  fields.add("type", &Property::type, "item makes it a reference, which renames follow");
  fields.add("list", &Property::list, "It is a list, and the type and limits are of each element");
  fields.add("min", &Property::min, "The least that it may be");
  fields.add("max", &Property::max, "The most that it may be");
  fields.add("values", &Property::values, "It must be one of these, if there are any");
  fields.add("required", &Property::required, "Every item must have it");
  fields.add("unique", &Property::unique, "No two items may have the same value");
  fields.add("description", &Property::description, "For the people who fill it in");
}

// The items that are there already must meet a declaration.
void Property::validate(const Validation& rules, const Path& path) const {
  const bool is_numeric =
      type == PropertyType::any || type == PropertyType::number || type == PropertyType::integer;
  if ((min || max) && !is_numeric)
    return rules.fail(Path(path, min ? "min" : "max"), "is only for numbers");
  if (min && max && *max < *min)
    return rules.fail(Path(path, "max"), fmt::format("must be at least min, which is {}", *min));
  Map<std::string> holders;
  rules.project.scan(kItems, [&](const Record& record) {
    Item item = unpack<Item>(record);
    const auto refuse = [&](const std::string& fault) {
      rules.fail(path, fmt::format("in item {}: {}", quote(item.id), fault));
    };
    if (const auto fault = fault_in(item)) refuse(*fault);
    const ReferenceVisitor visitor = [&](const Domain& domain, const Path&, std::string& name) {
      if (&domain == &kItems) {
        if (!rules.project.defines(kItems, name)) refuse("there is no item " + quote(name));
      } else if (const auto [first, added] = holders.emplace(name, item.id); !added) {
        refuse(fmt::format("item {} has {} too", quote(first->second), printable(name)));
      }
    };
    visit(item, visitor, path);
    return true;
  });
}

}  // namespace satchel
