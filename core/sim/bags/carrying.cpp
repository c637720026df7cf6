#include "sim/bags/carrying.h"

#include <fmt/format.h>

#include "base/text/text.h"

namespace satchel::sim {
namespace {

std::vector<Entry> oldest_first(std::vector<Entry> entries) {
  std::ranges::sort(entries, {}, &Entry::id);
  return entries;
}

}  // namespace

BagHandle root_of(const World& world, BagHandle bag) {
  while (bag && world[bag].parent) bag = world[bag].parent;
  return bag;
}

bool is_within(const World& world, BagHandle bag, BagHandle outer) {
  while (bag && bag != outer) bag = world[bag].parent;
  return static_cast<bool>(bag);
}

ActorHandle carrier_of(const World& world, BagHandle bag) {
  return bag ? world[root_of(world, bag)].owner : ActorHandle();
}

bool is_balance(const World& world, BagHandle bag, ItemHandle item) {
  return bag && world[bag].owner && world[item].balance;
}

std::int64_t holding(const World& world, BagHandle bag, ItemHandle item) {
  if (is_balance(world, bag, item)) return world[world[bag].owner].balance(world[item].balance);
  std::int64_t total = 0;
  for_each_compartment(world, bag, [&](const Bag& compartment) {
    for (const Entry& entry : compartment.entries_of(item)) total += entry.count;
  });
  return total;
}

Map<std::int64_t> contents_of(const World& world, BagHandle bag) {
  Map<std::int64_t> counts;
  for_each_compartment(world, bag, [&](const Bag& compartment) {
    for (const Entry& entry : compartment.entries()) counts[world[entry.item].id] += entry.count;
  });
  return counts;
}

Decimal load_of(const World& world, BagHandle bag) {
  Decimal total;
  for_each_compartment(world, bag,
                       [&](const Bag& compartment) { total = total + compartment.load(); });
  return total;
}

std::vector<Entry> entries_in(const World& world, BagHandle bag,
                              const std::function<bool(const Entry&)>& wanted) {
  std::vector<Entry> found;
  for_each_compartment(world, bag, [&](const Bag& compartment) {
    for (const Entry& entry : compartment.entries()) {
      if (!wanted || wanted(entry)) found.push_back(entry);
    }
  });
  return oldest_first(std::move(found));
}

std::vector<Entry> entries_of(const World& world, BagHandle bag, ItemHandle item) {
  std::vector<Entry> found;
  for_each_compartment(world, bag, [&](const Bag& compartment) {
    std::ranges::copy(compartment.entries_of(item), std::back_inserter(found));
  });
  return oldest_first(std::move(found));
}

std::vector<Entry> worn_by(const World& world, ActorHandle actor) {
  std::vector<Entry> found;
  for_each_compartment(world, world[actor].bag, [&](const Bag& compartment) {
    if (compartment.worn_entries() > 0)
      std::ranges::copy_if(compartment.entries(), std::back_inserter(found), &Entry::worn);
  });
  return oldest_first(std::move(found));
}

Entry owned_entry(const World& world, ActorHandle actor, ItemHandle item, bool worn) {
  const std::vector<Entry> entries = entries_of(world, world[actor].bag, item);
  if (entries.empty())
    throw Error(ErrorCode::not_owned,
                fmt::format("{} has no {}", quote(world[actor].name), quote(world[item].id)));
  const auto found = std::ranges::find(entries, worn, &Entry::worn);
  return found == entries.end() ? entries.front() : *found;
}

Entry owned_entry(const World& world, ActorHandle actor, std::int64_t id) {
  const std::vector<Entry> found =
      entries_in(world, world[actor].bag, [&](const Entry& entry) { return entry.id == id; });
  if (found.empty())
    throw Error(ErrorCode::not_owned,
                fmt::format("{} has no entry {}", quote(world[actor].name), id));
  return found.front();
}

}  // namespace satchel::sim
