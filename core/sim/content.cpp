#include "sim/content.h"

#include <cmath>

namespace satchel::sim {

Content::Content(const Project& project) : gold(currencies.intern(kGold)), project_(project) {}

Tick Content::ticks(double seconds) const {
  return std::llround(seconds * static_cast<double>(rules().tick_rate));
}

CurrencyHandle Content::currency(std::string_view name, const Path& path) {
  if (name == kGold || project_.defines(kCurrencies, name)) return currencies.intern(name);
  throw error_at(ErrorCode::not_found, path.pointer(), project_.no_such(kCurrencies, name));
}

ItemHandle Content::item(std::string_view id, const Path& path) {
  if (const ItemHandle known = item_ids_.find(id)) return known;
  ItemDef item{project_.get<Item>(id, path)};
  if (inventory().limit) item.load = item.amount_of(inventory().limit->property).value();
  if (item.currency) item.balance = currencies.intern(*item.currency);
  const RespawnRules& respawn = rules().respawn;
  if (respawn.mode == RespawnMode::timed && item.respawn_class) {
    const auto seconds = respawn.seconds.find(*item.respawn_class);
    if (seconds != respawn.seconds.end())
      item.respawn_ticks = std::max<Tick>(1, ticks(seconds->second));
  }
  items_.push_back(std::make_unique<const ItemDef>(std::move(item)));
  return item_ids_.intern(id);
}

}  // namespace satchel::sim
