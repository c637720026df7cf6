#pragma once

#include "sim/world/world.h"

// The ledger records where every unit of an item, and all money, came from and went. If sources
// minus sinks is not what the world holds, then Satchel has copied or lost something.
namespace satchel::sim {

void record_source(World& world, ItemHandle item, Cause cause, std::int64_t count);
void record_sink(World& world, ItemHandle item, Cause cause, std::int64_t count);

// Records a change to an actor's balance: a gain as a source, and a loss as a sink.
void record_money(World& world, CurrencyHandle currency, Cause cause, std::int64_t change);

// Clears the ledger, and records everything that the world now holds as the opening stock.
void open_ledger(World& world);

// The result of checking one line of the ledger.
struct Statement {
  Map<std::int64_t> sources;
  Map<std::int64_t> sinks;
  std::int64_t held = 0;
  bool balanced = true;

  static void describe(Fields<Statement>& fields);
};

// Checks each item against a fresh count of every bag and pile. The keys are item ids.
Map<Statement> audit_items(const World& world);
// Checks each currency against the sum of the actors' balances. Coins on the ground or in a chest
// count as items until an actor has them.
Map<Statement> audit_money(const World& world);

}  // namespace satchel::sim
