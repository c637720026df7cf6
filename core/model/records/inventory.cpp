#include "model/records/inventory.h"

#include <fmt/format.h>

#include "base/text/text.h"
#include "model/project/project.h"

namespace satchel {
namespace {

template <class Settings>
auto* list_for(Settings& inventory, const Domain& domain) {
  return &domain == &kCategories ? &inventory.categories
         : &domain == &kSlots    ? &inventory.equip_slots
                                 : nullptr;
}

}  // namespace

void Limit::describe(Fields<Limit>& fields) {
  fields.add("property", &Limit::property, "The item property to sum, such as weight")
      .required()
      .name(kMaxNameLength);
  fields.add("max", &Limit::max, "The most that it may add up to")
      .required()
      .range(0, Decimal::kMax);
}

void Inventory::describe(Fields<Inventory>& fields) {
  fields.add("enabled", &Inventory::enabled, "Whether the inventory screen can open");
  fields.add("key", &Inventory::key, "Opens and closes the screen").name(32);
  fields.add("start", &Inventory::start, "What each actor starts with")
      .refers_to(kItems)
      .range(1, 9999);
  fields.add("capacity", &Inventory::capacity, "Entries that an actor can carry; 0 for no limit")
      .range(0, 10'000);
  fields.add("limit", &Inventory::limit, "Caps a summed property of what an actor carries");
  fields.add("status_bar", &Inventory::status_bar, "Whether the game shows health and statuses");
  fields.add("categories", &Inventory::categories, "In screen order")
      .name(kCategories.max_length)
      .max_count(kMaxCategories)
      .unique();
  fields.add("equip_slots", &Inventory::equip_slots, "Each holds one worn item")
      .name(kSlots.max_length)
      .max_count(kMaxSlots)
      .unique();
  fields
      .add("carry", &Inventory::carry,
           "The most different items of a category that an actor can carry")
      .refers_to(kCategories)
      .range(1, 10'000);
  fields.add("style", &Inventory::style, "CSS that restyles the screens of the play view")
      .omit_default();
}

std::vector<std::string>* Inventory::names_in(const Domain& domain) {
  return list_for(*this, domain);
}

const std::vector<std::string>* Inventory::names_in(const Domain& domain) const {
  return list_for(*this, domain);
}

void Inventory::validate(const Validation& rules, const Path& path) const {
  const std::optional<Limit>& old = rules.project.inventory().limit;
  if (!limit || (old && old->property == limit->property)) return;
  const std::string& property = limit->property;
  rules.project.for_each<Item>([&](const Item& item) {
    if (item.amount_of(property)) return;
    rules.fail(Path(Path(path, "limit"), "property"),
               fmt::format("in item {}, this {}", quote(item.id), item.why_not_summable(property)));
  });
}

}  // namespace satchel
