#pragma once

#include <span>
#include <string>
#include <vector>

#include "sim/world/content.h"

namespace satchel::sim {

struct Actor;
struct Object;

// One stack in a bag.
struct Entry : Stack {
  std::int64_t id = 0;  // Unique within a bag and its pouches. Newer entries have higher ids.
  bool worn = false;
  BagHandle bag;  // The bag or pouch that directly holds it.
};

// A list of entries. It checks no limits: move_plan.h decides what may go in. A pouch is an item
// with a bag inside it, and a bag and its pouches are each called a compartment.
class Bag {
 public:
  // This applies to every bag, so that a billion charms cannot exhaust memory.
  static constexpr std::int64_t kMaxEntries = 100'000;

  std::string name;
  Handle<Actor> owner;              // Set if this is an actor's bag.
  Handle<Object> container;         // Set if this is a container's bag.
  ItemHandle pouch;                 // Set if this is the inside of a pouch.
  BagHandle parent;                 // The bag that the pouch is in, if any.
  std::vector<BagHandle> children;  // The pouches in this bag, oldest first.
  std::int64_t capacity = 0;
  std::int64_t next_entry = 1;  // An outermost bag numbers the entries of its pouches too.

  // Whether users know it as a bag by itself: an actor's, a container's or a named one.
  bool is_outermost() const { return !pouch && !name.empty(); }
  std::size_t size() const { return entries_.size(); }
  std::int64_t different_items() const { return different_items_; }
  std::int64_t worn_entries() const { return worn_entries_; }
  // The total of the inventory's limited property, such as weight, without what is inside pouches.
  // It is kept only for actors' bags and for pouches.
  Decimal load() const { return load_; }

  // Oldest first.
  std::span<const Entry> entries_of(ItemHandle item) const;
  // In no meaningful order.
  std::span<const Entry> entries() const { return entries_; }

  // Fills the entries that these units stack with up to `per_entry`, and then starts new entries,
  // numbered from `next_id`.
  void add(Entry units, std::int64_t per_entry, const ItemDef& item, std::int64_t& next_id);
  void insert(const Entry& entry, const ItemDef& item);
  // Each part is a copy of an entry, with the count to remove. The units that leave carry the
  // stack's wear with them.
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
