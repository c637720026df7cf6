#pragma once

#include "sim/world/world.h"

namespace satchel::sim {

// Gives an actor money, or takes it if `change` is negative, as play.balance and scripts do. The
// balance stops at 0. Throws `over_limit` if it would not fit 64 bits.
void change_balance(World& world, ActorHandle actor, CurrencyHandle currency, std::int64_t change);

// Multiplies two numbers that are not negative. Throws `over_limit` past 64 bits.
std::int64_t total_price(std::int64_t each, std::int64_t count);

// Gives a new actor its opening balances, when it joins or is loaded. This emits no events.
void open_balances(World& world, ActorHandle actor, const Map<std::int64_t>& balances);
// The balances that are not 0, by currency.
Map<std::int64_t> balances_of(const World& world, ActorHandle actor);

}  // namespace satchel::sim
