#pragma once

#include "sim/world.h"

namespace satchel::sim {

// Adds to a balance, which stops at 0 and refuses to overflow. `coin` is the currency item that
// the change came as, if any. Emits nothing unless the balance changes.
void change_balance(World& world, ActorHandle actor, CurrencyHandle currency, std::int64_t change,
                    ItemHandle coin = {});

// Sets an actor's balances without events, for a start or a load.
void set_balances(World& world, ActorHandle actor, const Map<std::int64_t>& balances);

// Those that are not 0.
Map<std::int64_t> balances_of(const World& world, ActorHandle actor);

}  // namespace satchel::sim
