#include "sim/world/content.h"

#include <cmath>

#include "model/edit/spelling.h"

namespace satchel::sim {

Pile Pile::of(const Stack& units, const ItemDef& item) {
  return {
      units.count, units.item,
      units.instance == item.fresh ? nullptr : std::make_shared<const Instance>(units.instance)};
}

void Pile::take(std::int64_t units) {
  count -= units;
  if (!state || state->durability == Instance::kFullDurability) return;
  Instance rest = *state;
  rest.durability = Instance::kFullDurability;
  state = std::make_shared<const Instance>(rest);
}

Content::Content(const Project& project)
    : gold(currencies.intern(kGold)), energy(currencies.intern(kEnergy)), project_(project) {}

Tick Content::ticks(double seconds) const {
  return std::llround(seconds * static_cast<double>(rules().tick_rate));
}

CurrencyHandle Content::currency(std::string_view name, const Path& path) {
  if (name == kGold || name == kEnergy || project_.defines(kCurrencies, name))
    return currencies.intern(name);
  throw error_at(ErrorCode::not_found, path.pointer(), project_.no_such(kCurrencies, name));
}

ItemHandle Content::item(std::string_view id, const Path& path) {
  if (const ItemHandle known = item_ids_.find(id)) return known;
  if (const std::string stored = spelling_in(project_, kItems, id); stored != id)
    return item(stored, path);
  ItemDef item{project_.get<Item>(id, path)};
  if (inventory().limit) item.load = item.amount_of(inventory().limit->property).value();
  if (item.currency) item.balance = currencies.intern(*item.currency);
  const RespawnRules& respawn = rules().respawn;
  const auto ticks_for_class = [&](const Map<double>& by_class) -> Tick {
    const auto seconds = by_class.find(item.respawn_class.value_or(""));
    return seconds == by_class.end() ? 0 : std::max<Tick>(1, ticks(seconds->second));
  };
  if (respawn.mode == RespawnMode::timed) item.respawn_ticks = ticks_for_class(respawn.seconds);
  item.first_spawn_ticks = ticks_for_class(respawn.first);
  if (inventory().carry.contains(item.category))
    item.carry_limit = inventory().carry.at(item.category);
  item.fresh = instance_of(item, {});
  items_.push_back(std::make_unique<const ItemDef>(std::move(item)));
  return item_ids_.intern(id);
}

const Map<std::int64_t>& Content::items_by_category() {
  if (!items_by_category_) {
    Map<std::int64_t>& counts = items_by_category_.emplace();
    for (const std::string& category : inventory().categories) counts[category] = 0;
    project_.for_each<Item>([&](const Item& item) { ++counts[item.category]; });
  }
  return *items_by_category_;
}

Instance Content::instance_of(const ItemDef& item, const UnitState& state) {
  const bool known = state.identified || !item.unidentified;
  std::int64_t charges = state.charges.value_or(0);
  if (item.charges) {
    const std::int64_t most = item.charges->max_at(state.level);
    charges = std::min(state.charges.value_or(item.charges->start.value_or(most)), most);
  }
  return {.level = static_cast<std::int32_t>(state.level),
          .charges = static_cast<std::int32_t>(charges),
          .enchantment = state.enchantment ? this->item(*state.enchantment) : ItemHandle(),
          .cursed = state.cursed,
          .level_known = known,
          .curse_known = known};
}

Pile Content::pile_of(const Pickup& pickup) {
  const ItemHandle handle = item(pickup.item);
  if (!pickup.state) return {pickup.count, handle};
  return Pile::of({pickup.count, handle, instance_of((*this)[handle], *pickup.state)},
                  (*this)[handle]);
}

}  // namespace satchel::sim
