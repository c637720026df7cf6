#include "analysis/model/drops.h"

#include "analysis/search/petri_net.h"

namespace satchel::analysis {
namespace {

using ItemCounts = Map<std::int64_t>;

class DropCalculator {
 public:
  explicit DropCalculator(const Project& project) {
    project.for_each<LootTable>([&](const LootTable& table) { tables_[table.id] = table; });
  }

  Map<Drops> drops() {
    Map<Drops> all;
    for (const auto& [id, table] : tables_) {
      Drops& drops = all[id];
      drops.least = least_in_a_draw(table);
      drops.most = most_in_a_draw(table);
      for (ItemCounts* counts : {&drops.least, &drops.most}) {
        for (auto& [item, count] : *counts) count = capped_product(count, table.rolls);
        std::erase_if(*counts, [](const auto& item) { return item.second == 0; });
      }
    }
    return all;
  }

 private:
  // What one draw is sure to give. The result is cached as empty first, so a table that leads back
  // to itself promises nothing.
  const ItemCounts& least_in_a_draw(const LootTable& table) {
    const auto [known, is_new] = least_.try_emplace(table.id);
    if (!is_new || table.nothing > 0 || (table.deck && table.deck->then)) return known->second;
    std::optional<ItemCounts> common;
    for (const LootEntry& entry : table.entries) {
      if (entry.weight == 0) continue;
      ItemCounts sure = entry.item ? ItemCounts{{*entry.item, entry.min}}
                                   : least_in_a_draw(tables_.at(*entry.table));
      if (common) {
        for (auto& [item, count] : sure) count = std::min(count, (*common)[item]);
      }
      common = std::move(sure);
    }
    known->second = common.value_or(ItemCounts());
    return known->second;
  }

  ItemCounts most_in_a_draw(const LootTable& first) const {
    ItemCounts most;
    std::vector<std::string> open{first.id};
    for (std::set<std::string> seen; !open.empty();) {
      const LootTable& table = tables_.at(open.back());
      open.pop_back();
      if (!seen.insert(table.id).second) continue;
      if (table.deck && table.deck->then) open.push_back(*table.deck->then);
      for (const LootEntry& entry : table.entries) {
        if (entry.weight == 0) continue;
        if (entry.table) open.push_back(*entry.table);
        if (entry.item)
          most[*entry.item] = std::max(most[*entry.item], entry.max.value_or(entry.min));
      }
    }
    return most;
  }

  Map<LootTable> tables_;
  Map<ItemCounts> least_;
};

}  // namespace

Map<Drops> drops_of(const Project& project) { return DropCalculator(project).drops(); }

}  // namespace satchel::analysis
