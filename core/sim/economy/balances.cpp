#include "sim/economy/balances.h"

#include <fmt/format.h>

#include "sim/bags/ledger.h"
#include "sim/bags/moves.h"

namespace satchel::sim {

void change_balance(World& world, ActorHandle actor, CurrencyHandle currency, std::int64_t change) {
  if (change >= 0) {
    move_money(world, {.actor = actor, .currency = currency, .income = change}, Cause::give);
    return;
  }
  const std::int64_t cost = -std::max(change, -world[actor].balance(currency));
  move_money(world, {.actor = actor, .currency = currency, .cost = cost}, Cause::take);
}

std::int64_t total_price(std::int64_t each, std::int64_t count) {
  if (count == 0 || each <= INT64_MAX / count) return each * count;
  throw Error(ErrorCode::over_limit, fmt::format("{} times {} would not fit 64 bits", each, count));
}

void open_balances(World& world, ActorHandle actor, const Map<std::int64_t>& balances) {
  for (const auto& [name, total] : balances) {
    const CurrencyHandle currency = world.content().currencies.intern(name);
    world.edit(actor).set_balance(currency, total);
    record_money(world, currency, Cause::start, total);
  }
}

Map<std::int64_t> balances_of(const World& world, ActorHandle actor) {
  Map<std::int64_t> named;
  const std::vector<std::int64_t>& balances = world[actor].balances;
  for (std::size_t index = 0; index < balances.size(); ++index) {
    if (balances[index] == 0) continue;
    named.emplace(world.content().currencies[CurrencyHandle(index)], balances[index]);
  }
  return named;
}

}  // namespace satchel::sim
