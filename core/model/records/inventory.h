#pragma once

#include "base/reflect/fields.h"
#include "model/records/domains.h"

namespace satchel {

struct Validation;

struct Limit {
  std::string property;
  Decimal max;

  static void describe(Fields<Limit>& fields);
};

// The project's inventory settings.
struct Inventory {
  static constexpr const Domain& kDomain = kSettings;
  static constexpr std::string_view kId = "inventory";
  static constexpr std::size_t kMaxCategories = 1024;
  static constexpr std::size_t kMaxSlots = 64;

  bool enabled = true;
  std::string key = "Tab";
  Map<std::int64_t> start;
  std::int64_t capacity = 0;
  std::optional<Limit> limit;
  bool status_bar = true;
  std::vector<std::string> categories{"Materials", "Food",  "Potions",     "Keys",
                                      "Weapons",   "Armor", "Accessories", "Quest"};
  std::vector<std::string> equip_slots{"head",   "body",   "legs",     "hands",
                                       "weapon", "shield", "accessory"};
  Map<std::int64_t> carry;
  std::string style;

  // The categories or the slots; null for a domain that is not listed here.
  std::vector<std::string>* names_in(const Domain& domain);
  const std::vector<std::string>* names_in(const Domain& domain) const;

  void validate(const Validation& rules, const Path& path) const;
  static void describe(Fields<Inventory>& fields);
};

}  // namespace satchel
