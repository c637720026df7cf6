#pragma once

#include <span>
#include <string>
#include <vector>

#include "sim/content.h"

namespace satchel::sim {

struct Actor;
struct Object;

// What makes units of one item differ. Units stack only if this is equal.
struct Instance {
  std::int32_t level = 0;
  std::int32_t charges = 0;

  bool operator==(const Instance&) const = default;
};

struct Stack {
  std::int64_t count = 0;
  ItemHandle item;
  Instance instance;
};

struct Entry : Stack {
  std::int64_t id = 0;  // Unique in its bag, and rising.
  bool worn = false;
};

// A list of entries. It does what it is told: moves.h decides what may go in.
class Bag {
 public:
  // Holds for every bag, so that a billion charms cannot exhaust memory.
  static constexpr std::int64_t kMaxEntries = 100'000;

  std::string name;
  Handle<Actor> owner;
  Handle<Object> container;
  std::int64_t capacity = 0;
  std::int64_t next_entry = 1;

  std::size_t size() const { return entries_.size(); }
  std::int64_t different_items() const { return different_items_; }
  // The sum of the limited property. Only an actor's bag keeps it.
  Decimal load() const { return load_; }

  // Both list the oldest entry first.
  std::span<const Entry> entries_of(ItemHandle item) const;
  std::vector<Entry> in_order() const;
  // In no meaningful order.
  std::span<const Entry> entries() const { return entries_; }
  std::vector<Entry> worn() const;

  std::int64_t count(ItemHandle item) const;
  const Entry* find(std::int64_t entry) const;

  // Tops up like entries to `per_entry`, then starts new ones.
  void add(Stack stack, std::int64_t per_entry, const ItemDef& item);
  void insert(const Entry& entry, const ItemDef& item);
  // Each is a copy of an entry with the count to take from it.
  void remove(std::span<const Entry> parts, const ItemDef& item);
  void set_worn(const Entry& entry, bool worn);

 private:
  std::vector<Entry>::iterator position_of(const Entry& entry);

  std::vector<Entry> entries_;  // By item, then id.
  std::int64_t different_items_ = 0;
  Decimal load_;
};

}  // namespace satchel::sim
