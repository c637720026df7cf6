#include "sim/bags/ledger.h"

namespace satchel::sim {
namespace {

std::vector<std::uint64_t> count_everything(const World& world) {
  std::vector<std::uint64_t> held(world.content().items_in_play());
  for (const Bag& bag : world.state().bags) {
    for (const Entry& entry : bag.entries()) held[entry.item.index()] += entry.count;
  }
  for (const Object& object : world.state().objects) {
    if (object.pile.item) held[object.pile.item.index()] += object.pile.count;
  }
  return held;
}

std::uint64_t list_by_cause(std::span<const std::uint64_t> counts, Map<std::int64_t>& named) {
  std::uint64_t total = 0;
  for (std::size_t cause = 0; cause < counts.size(); ++cause) {
    if (counts[cause] != 0) named.emplace(kNamesOf<Cause>.at(cause), counts[cause]);
    total += counts[cause];
  }
  return total;
}

}  // namespace

void record_source(World& world, ItemHandle item, Cause cause, std::int64_t count) {
  world.account(item).sources.at(static_cast<std::size_t>(cause)) += count;
}

void record_sink(World& world, ItemHandle item, Cause cause, std::int64_t count) {
  world.account(item).sinks.at(static_cast<std::size_t>(cause)) += count;
}

void open_ledger(World& world) {
  const std::vector<std::uint64_t> held = count_everything(world);
  for (std::size_t index = 0; index < held.size(); ++index) {
    world.account(ItemHandle(index)) = {};
    record_source(world, ItemHandle(index), Cause::start, static_cast<std::int64_t>(held[index]));
  }
}

void Statement::describe(Fields<Statement>& fields) {
  fields.add("sources", &Statement::sources, "Units that entered the world, by cause");
  fields.add("sinks", &Statement::sinks, "Units that left it, by cause; `bank` is into a balance");
  fields.add("held", &Statement::held, "Units now in bags and on the ground");
  fields.add("balanced", &Statement::balanced, "Whether sources minus sinks is what is held");
}

Map<Statement> audit_ledger(const World& world) {
  Map<Statement> statements;
  const std::vector<std::uint64_t> held = count_everything(world);
  const Journaled<LedgerLine>& ledger = world.state().ledger;
  for (std::size_t index = 0; index < held.size(); ++index) {
    const LedgerLine account =
        index < ledger.size() ? ledger[Handle<LedgerLine>(index)] : LedgerLine();
    Statement statement{.held = static_cast<std::int64_t>(held[index])};
    const std::uint64_t came = list_by_cause(account.sources, statement.sources);
    const std::uint64_t went = list_by_cause(account.sinks, statement.sinks);
    statement.balanced = came - went == held[index];
    if (came != 0 || !statement.balanced) statements[world[ItemHandle(index)].id] = statement;
  }
  return statements;
}

}  // namespace satchel::sim
