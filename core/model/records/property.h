#pragma once

#include "base/reflect/fields.h"
#include "base/reflect/free_value.h"
#include "model/records/domains.h"

namespace satchel {

struct Validation;

struct Item;

enum class PropertyType : std::uint8_t { any, text, number, integer, boolean, item };

constexpr auto names_of(PropertyType /*tag*/) {
  return std::to_array<std::string_view>({"any", "text", "number", "integer", "boolean", "item"});
}

// A declaration that holds one custom property of every item to a type and limits.
struct Property {
  static constexpr const Domain& kDomain = kProperties;

  std::string id;
  PropertyType type = PropertyType::any;
  bool list = false;
  std::optional<double> min;
  std::optional<double> max;
  std::vector<FreeValue> values;
  bool required = false;
  bool unique = false;
  std::string description;

  // What is wrong with an item's value, if anything.
  std::optional<std::string> fault_in(const Item& item) const;
  // Whether its values go in the index of references, as item ids and unique values do.
  bool is_indexed() const { return unique || type == PropertyType::item; }
  // Visits the items that a value names and, if it must be unique, the value itself.
  void visit(Item& item, const ReferenceVisitor& visitor, const Path& item_path) const;

  void validate(const Validation& rules, const Path& path) const;
  static void describe(Fields<Property>& fields);
};

using Properties = std::vector<Property>;

}  // namespace satchel
