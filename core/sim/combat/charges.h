#pragma once

#include "sim/world/world.h"

// Charges, and the experience that spending them gives an item that grows.
namespace satchel::sim {

// How many more charges the entry can hold. This is 0 for an item without charges.
std::int64_t missing_charges(const World& world, const Entry& entry);
void add_charges(World& world, const Entry& entry, std::int64_t charges);

// Throws `no_effect` if the item needs a charge and has none.
void require_charge(const World& world, const Entry& entry);
// Counts one use of the entry: it loses a charge if it has any, and grows if it can.
void spend_charge(World& world, ActorHandle actor, const Entry& entry);

bool is_recharging(const World& world, const Entry& entry);
// Advances by one tick the recharging of everything that the actor carries.
void recharge(World& world, ActorHandle actor);

}  // namespace satchel::sim
