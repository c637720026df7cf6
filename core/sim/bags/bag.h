#pragma once

#include <span>
#include <string>
#include <vector>

#include "sim/world/content.h"

namespace satchel::sim {

struct Actor;
struct Object;

struct Entry : Stack {
  std::int64_t id = 0;  // Unique among a bag and the pouches in it, and rising.
  bool worn = false;
  BagHandle bag;  // Where it is.
};

// A list of entries. It does what it is told: moves.h decides what may go in.
class Bag {
 public:
  // Holds for every bag, so that a billion charms cannot exhaust memory.
  static constexpr std::int64_t kMaxEntries = 100'000;

  std::string name;
  Handle<Actor> owner;              // If it is an actor's own.
  Handle<Object> container;         // If it is a container's.
  ItemHandle pouch;                 // If it is the inside of an item.
  BagHandle parent;                 // The bag that such an item is in, if any.
  std::vector<BagHandle> children;  // In the order they came.
  std::int64_t capacity = 0;
  std::int64_t next_entry = 1;  // An outermost bag numbers the entries of its pouches too.

  // Whether users know it as a bag by itself: an actor's, a container's or a named one.
  bool is_outermost() const { return !pouch && !name.empty(); }
  std::size_t size() const { return entries_.size(); }
  std::int64_t different_items() const { return different_items_; }
  std::int64_t worn_entries() const { return worn_entries_; }
  // The limited property, summed over its own entries. Only actors' bags and pouches keep it.
  Decimal load() const { return load_; }

  // Oldest first.
  std::span<const Entry> entries_of(ItemHandle item) const;
  // In no meaningful order.
  std::span<const Entry> entries() const { return entries_; }

  // Tops up like entries to `per_entry`, then starts new ones, numbered from `next_id`.
  void add(Entry units, std::int64_t per_entry, const ItemDef& item, std::int64_t& next_id);
  void insert(const Entry& entry, const ItemDef& item);
  // Each is a copy of an entry with the count to take. What is taken takes the stack's wear along.
  void remove(std::span<const Entry> parts, const ItemDef& item);
  void set_worn(const Entry& entry, bool worn);
  Instance& instance_of(const Entry& entry) { return position_of(entry)->instance; }
  void renumber(std::int64_t& next_id);
  void clear();

 private:
  std::vector<Entry>::iterator position_of(const Entry& entry);
  void add_load(const ItemDef& item, std::int64_t count);

  std::vector<Entry> entries_;  // By item, then id.
  std::int64_t different_items_ = 0;
  std::int64_t worn_entries_ = 0;
  Decimal load_;
};

}  // namespace satchel::sim
