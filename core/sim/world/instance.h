#pragma once

#include <cstdint>

#include "base/handle.h"

namespace satchel::sim {

class Bag;
struct ItemDef;

using BagHandle = Handle<Bag>;
using ItemHandle = Handle<ItemDef>;

// The state in which units of one item can differ from each other, such as their level.
struct Instance {
  static constexpr double kFullDurability = 100;

  // Shared by the whole stack. A unit breaks when it reaches 0.
  double durability = kFullDurability;
  double charge_progress = 0;
  // The number of a thrown weapon's set. It is 0 until an actor first has the weapon.
  std::int64_t set = 0;
  std::int32_t level = 0;
  std::int32_t boost = 0;  // The part of its level that upgrades will replace.
  std::int32_t charges = 0;
  std::int32_t experience = 0;
  ItemHandle enchantment;
  BagHandle inner;  // The bag inside a pouch. It is made when an actor first has the pouch.
  bool cursed = false;
  bool level_known = true;
  bool curse_known = true;

  bool operator==(const Instance&) const = default;

  // Whether two units can share an entry. They must be the same in everything but durability,
  // because wear can be added up without losing anything.
  bool stacks_with(Instance other) const {
    other.durability = durability;
    return *this == other;
  }
};

// Some units of one item, all in the same state.
struct Stack {
  std::int64_t count = 0;
  ItemHandle item;
  Instance instance;
};

}  // namespace satchel::sim
