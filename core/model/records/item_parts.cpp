#include "model/records/item_parts.h"

namespace satchel {

void UnitState::describe(Fields<UnitState>& fields) {
  fields.add("level", &UnitState::level, "Upgrade level").range(-kMaxLevel, kMaxLevel);
  fields.add("cursed", &UnitState::cursed, "Once worn, it stays on");
  fields.add("identified", &UnitState::identified, "Its level and curse are known from the start");
  fields.add("charges", &UnitState::charges, "Instead of what the item starts with")
      .range(0, kMaxCount);
  fields.add("enchantment", &UnitState::enchantment, "An item whose modifiers it also gives")
      .refers_to(kItems);
}

void Armor::describe(Fields<Armor>& fields) {
  fields.add("points", &Armor::points, "Added on use").range(0, kMaxAmount);
  fields.add("plates", &Armor::plates, "Whole plates added; the first mends a broken one")
      .range(0, kMaxCount);
}

void Pouch::describe(Fields<Pouch>& fields) {
  fields
      .add("categories", &Pouch::categories,
           "What it takes first; if none, it takes anything put in by hand")
      .refers_to(kCategories)
      .unique();
  fields.add("capacity", &Pouch::capacity, "As the inventory's; 0 for no limit").range(0, 10'000);
  fields.add("limit", &Pouch::limit, "Its own cap on the property that the inventory limit sums")
      .range(0, Decimal::kMax);
  fields.add("recharge_falloff", &Pouch::recharge_falloff, "Replaces that of what recharges in it")
      .range(0, 1);
  fields.add("durability", &Pouch::durability, "Factor on the uses of what is thrown from it")
      .positive(1000);
}

void Upgrade::describe(Fields<Upgrade>& fields) {
  fields.add("max", &Upgrade::max, "The highest level").range(0, kMaxLevel);
  fields.add("energy", &Upgrade::energy, "What play.upgrade costs at level 0").range(0, kMaxCount);
  fields.add("energy_per_level", &Upgrade::energy_per_level, "And for each level it has")
      .range(0, kMaxCount);
  fields.add("uncurse", &Upgrade::uncurse, "The chance that an upgrade lifts a curse").range(0, 1);
}

void Recharge::describe(Fields<Recharge>& fields) {
  fields.add("seconds", &Recharge::seconds, "For one charge, before the terms below")
      .positive(kMaxSeconds);
  fields.add("extra", &Recharge::extra, "Seconds more, times falloff for each missing charge")
      .range(0, kMaxSeconds);
  fields.add("falloff", &Recharge::falloff, "Below 1, an emptier one recharges faster").range(0, 1);
  fields.add("per_missing", &Recharge::per_missing, "Seconds less for each missing charge")
      .range(0, kMaxSeconds);
}

std::int64_t Charges::max_at(std::int64_t level) const {
  return std::clamp<std::int64_t>(max + per_level * level, 1, cap.value_or(kMaxCount));
}

void Charges::describe(Fields<Charges>& fields) {
  fields.add("max", &Charges::max, "At level 0").range(1, kMaxCount);
  fields.add("per_level", &Charges::per_level, "More for each level").range(0, kMaxCount);
  fields.add("cap", &Charges::cap, "The most at any level").range(1, kMaxCount);
  fields.add("start", &Charges::start, "What a new one has; full if left out").range(0, kMaxCount);
  fields.add("refill", &Charges::refill, "Picking up a second one adds its charges to the first");
  fields.add("recharge", &Charges::recharge, "It regains charges while carried and not cursed");
}

void Thrown::describe(Fields<Thrown>& fields) {
  fields.add("damage", &Thrown::damage, "Physical damage of a hit").range(0, kMaxAmount);
  fields.add("damage_per_level", &Thrown::damage_per_level, "More for each level")
      .range(0, kMaxAmount);
  fields.add("uses", &Thrown::uses, "Hits before a unit breaks; at 100 or more, none does")
      .range(1, kMaxCount);
  fields.add("uses_factor", &Thrown::uses_factor, "Multiplies the uses for each level")
      .range(1, 1000);
  fields.add("set", &Thrown::set, "Units in a set, which an upgrade refills").range(1, kMaxCount);
}

void Growth::describe(Fields<Growth>& fields) {
  fields.add("cap", &Growth::cap, "The highest level, which is shown as +10").range(1, kMaxLevel);
  fields.add("experience", &Growth::experience, "For each use, if its user's level matches")
      .range(0, kMaxLength);
  fields.add("per_level", &Growth::per_level, "The next level takes this times its number")
      .range(1, kMaxLength);
}

void Enhance::describe(Fields<Enhance>& fields) {
  fields.add("does", &Enhance::does, "A boost is a level that the next upgrade replaces")
      .required();
  fields.add("categories", &Enhance::categories, "What it works on; anything if none")
      .refers_to(kCategories)
      .unique();
  fields.add("below", &Enhance::below, "It works only below this level")
      .range(-kMaxLevel, kMaxLevel);
  fields.add("needs_identified", &Enhance::needs_identified, "It works only on what is identified");
  fields
      .add("units_per_level", &Enhance::units_per_level,
           "Units used beyond one, for each level of the target")
      .range(0, kMaxCount);
  fields.add("enchantment", &Enhance::enchantment, "What `enchant` gives; this item if left out")
      .refers_to(kItems);
}

void Scrap::describe(Fields<Scrap>& fields) {
  fields.add("energy", &Scrap::energy, "For each unit").required().range(0, kMaxCount);
  fields.add("if_known", &Scrap::if_known, "Instead, once it is identified").range(0, kMaxCount);
}

}  // namespace satchel
