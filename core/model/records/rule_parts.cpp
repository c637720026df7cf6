#include "model/records/rule_parts.h"

namespace satchel {

void Toss::describe(Fields<Toss>& fields) {
  fields.add("speed", &Toss::speed, "Forwards, in units a second").range(0, 1000);
  fields.add("lift", &Toss::lift, "Upwards, in units a second").range(0, 1000);
  fields.add("gravity", &Toss::gravity, "In units a second each second").range(0.1, 10'000);
  fields.add("bounce", &Toss::bounce, "The share of its speed that it keeps").range(0, 0.9);
}

void DropRules::describe(Fields<DropRules>& fields) {
  fields.add("vanish", &DropRules::vanish, "Kinds of item that leave no pickup").unique();
  fields.add("toss", &DropRules::toss,
             "A drop flies in an arc, and cannot be taken until it lands");
  fields
      .add("expire_seconds", &DropRules::expire_seconds,
           "How long a drop or loot lasts; 0 for ever")
      .range(0, kMaxSeconds);
  fields.add("merge", &DropRules::merge, "Like piles in one cell become one, on top of the heap");
}

void ArmorRules::describe(Fields<ArmorRules>& fields) {
  fields.add("max", &ArmorRules::max, "The most that an actor can have").range(0, kMaxAmount);
  fields.add("plate", &ArmorRules::plate, "Points in one plate").range(0.001, kMaxAmount);
  fields.add("absorbs", &ArmorRules::absorbs, "The share of damage that it takes while it lasts")
      .range(0, 1);
}

void TurnCosts::describe(Fields<TurnCosts>& fields) {
  for (const auto& [name, member] : {std::pair("pickup", &TurnCosts::pickup),
                                     {"drop", &TurnCosts::drop},
                                     {"throw", &TurnCosts::toss},
                                     {"equip", &TurnCosts::equip},
                                     {"unequip", &TurnCosts::unequip},
                                     {"use", &TurnCosts::use},
                                     {"cast", &TurnCosts::cast},
                                     {"craft", &TurnCosts::craft}}) {
    fields.add(name, member, "Ticks that pass after it").range(0, kMaxLength);
  }
}

void ShopRules::describe(Fields<ShopRules>& fields) {
  fields.add("markup", &ShopRules::markup, "A shop's stock costs its value times this")
      .range(0, kMaxLength);
  fields.add("depth_step", &ShopRules::depth_step, "And once more for each so many levels of depth")
      .range(1, kMaxCount);
  fields.add("appraise", &ShopRules::appraise,
             "Enchantments, and known curses and levels, change what a shop pays");
  fields.add("enchanted", &ShopRules::enchanted, "The factor for an enchantment").range(0, 1000);
}

void Appearance::describe(Fields<Appearance>& fields) {
  fields.add("name", &Appearance::name, "What an unknown one is called; {label} is its label");
  fields.add("labels", &Appearance::labels, "Dealt out at random as each game begins")
      .required()
      .name(kMaxNameLength)
      .unique();
  fields.add("value", &Appearance::value, "What any unknown one is worth").at_least(0);
}

void Badge::describe(Fields<Badge>& fields) {
  fields.add("seen", &Badge::seen, "Items to have seen; all of them if left out").at_least(1);
  fields.add("categories", &Badge::categories, "Count only these").refers_to(kCategories).unique();
  fields.add("each", &Badge::each, "That many in each of the categories, not in all together");
}

void CatalogRules::describe(Fields<CatalogRules>& fields) {
  fields.add("enabled", &CatalogRules::enabled,
             "Whether a game keeps count of what is seen and used");
  fields.add("badges", &CatalogRules::badges, "By name").name(kMaxNameLength);
}

}  // namespace satchel
