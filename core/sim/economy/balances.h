#pragma once

#include "sim/world/world.h"

namespace satchel::sim {

// Adds to a balance, which stops at 0 and refuses to overflow. `coin` is the currency item that
// the change came as, if any. Emits nothing unless the balance changes.
void change_balance(World& world, ActorHandle actor, CurrencyHandle currency, std::int64_t change,
                    ItemHandle coin = {});

// Both throw `cannot_afford` if the balance is too low.
void require_funds(const World& world, ActorHandle actor, CurrencyHandle currency,
                   std::int64_t cost);
void pay(World& world, ActorHandle actor, CurrencyHandle currency, std::int64_t cost);
// Throws `over_limit` past 64 bits. Neither may be negative.
std::int64_t total_price(std::int64_t each, std::int64_t count);

// Sets an actor's balances without events, for a start or a load.
void set_balances(World& world, ActorHandle actor, const Map<std::int64_t>& balances);

// Those that are not 0.
Map<std::int64_t> balances_of(const World& world, ActorHandle actor);

}  // namespace satchel::sim
