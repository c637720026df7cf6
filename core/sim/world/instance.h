#pragma once

#include <cstdint>

#include "base/handle.h"

namespace satchel::sim {

class Bag;
struct ItemDef;

using BagHandle = Handle<Bag>;
using ItemHandle = Handle<ItemDef>;

// What makes units of one item differ.
struct Instance {
  static constexpr double kFullDurability = 100;

  double durability = kFullDurability;  // One bar for the whole stack.
  double charge_progress = 0;
  std::int64_t set = 0;  // Of a thrown weapon, from when an actor first has it.
  std::int32_t level = 0;
  std::int32_t boost = 0;  // The part of its level that upgrades will replace.
  std::int32_t charges = 0;
  std::int32_t experience = 0;
  ItemHandle enchantment;
  BagHandle inner;  // Of a pouch, from when an actor first has it.
  bool cursed = false;
  bool level_known = true;
  bool curse_known = true;

  bool operator==(const Instance&) const = default;

  // Only durability can be pooled without losing anything.
  bool stacks_with(Instance other) const {
    other.durability = durability;
    return *this == other;
  }
};

struct Stack {
  std::int64_t count = 0;
  ItemHandle item;
  Instance instance;
};

}  // namespace satchel::sim
