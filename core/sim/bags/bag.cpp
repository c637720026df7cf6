#include "sim/bags/bag.h"

#include <algorithm>
#include <tuple>

namespace satchel::sim {

std::span<const Entry> Bag::entries_of(ItemHandle item) const {
  return {std::ranges::lower_bound(entries_, item, {}, &Entry::item),
          std::ranges::upper_bound(entries_, item, {}, &Entry::item)};
}

void Bag::add(Entry units, std::int64_t per_entry, const ItemDef& item, std::int64_t& next_id) {
  add_load(item, units.count);
  const std::span<const Entry> held = entries_of(units.item);
  if (held.empty()) ++different_items_;
  for (const Entry& entry : held) {
    if (units.count == 0 || entry.count >= per_entry || !entry.instance.stacks_with(units.instance))
      continue;
    Entry& topped_up = *position_of(entry);
    const std::int64_t moved = std::min(units.count, per_entry - entry.count);
    topped_up.count += moved;
    units.count -= moved;
    // The first stack that is topped up takes all the wear of the new units.
    topped_up.instance.durability -= Instance::kFullDurability - units.instance.durability;
    units.instance.durability = Instance::kFullDurability;
  }
  std::vector<Entry> added;
  while (units.count > 0) {
    Entry entry = units;
    entry.count = std::min(units.count, per_entry);
    entry.id = next_id++;
    entry.worn = false;
    added.push_back(entry);
    units.count -= added.back().count;
    units.instance.durability = Instance::kFullDurability;
  }
  if (!added.empty()) entries_.insert(position_of(added.front()), added.begin(), added.end());
}

void Bag::insert(const Entry& entry, const ItemDef& item) {
  add_load(item, entry.count);
  if (entries_of(entry.item).empty()) ++different_items_;
  if (entry.worn) ++worn_entries_;
  entries_.insert(position_of(entry), entry);
}

void Bag::remove(std::span<const Entry> parts, const ItemDef& item) {
  for (const Entry& part : parts) {
    Entry& entry = *position_of(part);
    entry.count -= part.count;
    entry.instance.durability = Instance::kFullDurability;
    if (entry.count == 0 && entry.worn) --worn_entries_;
    add_load(item, -part.count);
  }
  std::erase_if(entries_, [](const Entry& entry) { return entry.count == 0; });
  if (entries_of(parts.front().item).empty()) --different_items_;
}

void Bag::set_worn(const Entry& entry, bool worn) {
  Entry& held = *position_of(entry);
  if (held.worn == worn) return;
  held.worn = worn;
  worn_entries_ += worn ? 1 : -1;
}

void Bag::renumber(std::int64_t& next_id) {
  std::vector<Entry*> by_age;
  by_age.reserve(entries_.size());
  for (Entry& entry : entries_) by_age.push_back(&entry);
  std::ranges::sort(by_age, {}, &Entry::id);
  for (Entry* entry : by_age) entry->id = next_id++;
}

void Bag::clear() {
  entries_.clear();
  different_items_ = 0;
  worn_entries_ = 0;
  load_ = {};
}

std::vector<Entry>::iterator Bag::position_of(const Entry& entry) {
  return std::ranges::lower_bound(entries_, entry, [](const Entry& left, const Entry& right) {
    return std::tie(left.item, left.id) < std::tie(right.item, right.id);
  });
}

void Bag::add_load(const ItemDef& item, std::int64_t count) {
  if (owner || pouch) load_ = load_ + item.load * count;
}

}  // namespace satchel::sim
