#include "sim/economy/balances.h"

#include <fmt/format.h>

#include "base/text/text.h"

namespace satchel::sim {
namespace {

void set_balance(Actor& actor, CurrencyHandle currency, std::int64_t total) {
  if (actor.balances.size() <= currency.index()) actor.balances.resize(currency.index() + 1);
  actor.balances[currency.index()] = total;
}

}  // namespace

void change_balance(World& world, ActorHandle actor, CurrencyHandle currency, std::int64_t change,
                    ItemHandle coin) {
  const std::string_view name = world.content().currencies[currency];
  const std::int64_t before = world[actor].balance(currency);
  if (change > INT64_MAX - before) {
    throw Error(ErrorCode::over_limit, fmt::format("{} is at {}, and {} more would not fit 64 bits",
                                                   quote(name), before, change));
  }
  const std::int64_t total = std::max<std::int64_t>(before + change, 0);
  if (total == before) return;
  set_balance(world.edit(actor), currency, total);

  const bool gold = currency == world.content().gold;
  world.emit({.type = gold ? EventType::goldChanged : EventType::balanceChanged,
              .actor = world[actor].name,
              .item = coin ? std::optional<std::string_view>(world[coin].id) : std::nullopt,
              .change = total - before,
              .total = total,
              .name = gold ? "" : name});
}

void require_funds(const World& world, ActorHandle actor, CurrencyHandle currency,
                   std::int64_t cost) {
  if (world[actor].balance(currency) >= cost) return;
  throw Error(ErrorCode::cannot_afford,
              fmt::format("this costs {} {}, and {} has {}", cost,
                          printable(world.content().currencies[currency]), quote(world[actor].name),
                          world[actor].balance(currency)));
}

void pay(World& world, ActorHandle actor, CurrencyHandle currency, std::int64_t cost) {
  require_funds(world, actor, currency, cost);
  change_balance(world, actor, currency, -cost);
}

std::int64_t total_price(std::int64_t each, std::int64_t count) {
  if (count == 0 || each <= INT64_MAX / count) return each * count;
  throw Error(ErrorCode::over_limit, fmt::format("{} times {} would not fit 64 bits", each, count));
}

void set_balances(World& world, ActorHandle actor, const Map<std::int64_t>& balances) {
  world.edit(actor).balances.clear();
  for (const auto& [name, total] : balances) {
    set_balance(world.edit(actor), world.content().currencies.intern(name), total);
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
