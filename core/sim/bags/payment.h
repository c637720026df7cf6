#pragma once

#include "sim/bags/move_plan.h"

// The money side of a move: the checks that plan_move makes, and the changes that move_items makes.
// Rules do not change a balance from here. They put a Payment in a Move.
namespace satchel::sim {

bool can_afford(const World& world, const Payment& payment);
// Whether the balance still fits 64 bits once the actor has been paid for these units.
bool income_fits(const World& world, const Payment& payment, std::span<const Entry> parts);

// The refusals for a payment that fails those two checks.
Error cannot_afford(const World& world, const Payment& payment);
Error income_too_large(const World& world, const Payment& payment);

void pay_cost(World& world, const Move& move);
// Each part is paid for separately, and has an event of its own.
void receive_income(World& world, const Move& move, std::span<const Entry> parts);
// An actor holds a currency item as a balance, so moving such coins into or out of its bag changes
// that balance. `change` is negative for coins that leave.
void bank_coins(World& world, const Move& move, ActorHandle actor, std::int64_t change);

}  // namespace satchel::sim
