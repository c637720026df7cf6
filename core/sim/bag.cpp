#include "sim/bag.h"

#include <algorithm>
#include <tuple>

namespace satchel::sim {

std::span<const Entry> Bag::entries_of(ItemHandle item) const {
  return {std::ranges::lower_bound(entries_, item, {}, &Entry::item),
          std::ranges::upper_bound(entries_, item, {}, &Entry::item)};
}

std::vector<Entry> Bag::in_order() const {
  std::vector<Entry> ordered = entries_;
  std::ranges::sort(ordered, {}, &Entry::id);
  return ordered;
}

std::vector<Entry> Bag::worn() const {
  std::vector<Entry> found;
  std::ranges::copy_if(entries_, std::back_inserter(found), &Entry::worn);
  std::ranges::sort(found, {}, &Entry::id);
  return found;
}

std::int64_t Bag::count(ItemHandle item) const {
  std::int64_t total = 0;
  for (const Entry& entry : entries_of(item)) total += entry.count;
  return total;
}

const Entry* Bag::find(std::int64_t entry) const {
  const auto found = std::ranges::find(entries_, entry, &Entry::id);
  return found == entries_.end() ? nullptr : &*found;
}

void Bag::add(Stack stack, std::int64_t per_entry, const ItemDef& item) {
  if (owner) load_ = load_ + item.load * stack.count;
  const std::span<const Entry> held = entries_of(stack.item);
  if (held.empty()) ++different_items_;
  for (const Entry& entry : held) {
    if (entry.instance != stack.instance || entry.count >= per_entry) continue;
    const std::int64_t topped_up = std::min(stack.count, per_entry - entry.count);
    position_of(entry)->count += topped_up;
    stack.count -= topped_up;
  }
  std::vector<Entry> added;
  while (stack.count > 0) {
    added.push_back({{std::min(stack.count, per_entry), stack.item, stack.instance}, next_entry++});
    stack.count -= added.back().count;
  }
  if (!added.empty()) entries_.insert(position_of(added.front()), added.begin(), added.end());
}

void Bag::insert(const Entry& entry, const ItemDef& item) {
  if (owner) load_ = load_ + item.load * entry.count;
  if (entries_of(entry.item).empty()) ++different_items_;
  entries_.insert(position_of(entry), entry);
}

void Bag::remove(std::span<const Entry> parts, const ItemDef& item) {
  for (const Entry& part : parts) {
    position_of(part)->count -= part.count;
    if (owner) load_ = load_ - item.load * part.count;
  }
  std::erase_if(entries_, [](const Entry& entry) { return entry.count == 0; });
  if (entries_of(parts.front().item).empty()) --different_items_;
}

void Bag::set_worn(const Entry& entry, bool worn) { position_of(entry)->worn = worn; }

std::vector<Entry>::iterator Bag::position_of(const Entry& entry) {
  return std::ranges::lower_bound(entries_, entry, [](const Entry& left, const Entry& right) {
    return std::tie(left.item, left.id) < std::tie(right.item, right.id);
  });
}

}  // namespace satchel::sim
