#pragma once

#include "sim/world/world.h"

// Where every unit came from and went. If sources minus sinks is not what the world holds, an item
// was duplicated or lost.
namespace satchel::sim {

void record_source(World& world, ItemHandle item, Cause cause, std::int64_t count);
void record_sink(World& world, ItemHandle item, Cause cause, std::int64_t count);

// Starts the accounts afresh, with all that the world holds as their opening stock.
void open_ledger(World& world);

struct Statement {
  Map<std::int64_t> sources;
  Map<std::int64_t> sinks;
  std::int64_t held = 0;
  bool balanced = true;

  static void describe(Fields<Statement>& fields);
};

// By item id, from a fresh count of every bag and pile.
Map<Statement> audit_ledger(const World& world);

}  // namespace satchel::sim
