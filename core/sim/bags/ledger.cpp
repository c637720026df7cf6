#include "sim/bags/ledger.h"

namespace satchel::sim {
namespace {

std::vector<std::uint64_t> count_items(const World& world) {
  std::vector<std::uint64_t> held(world.content().items_in_play());
  for (const Bag& bag : world.state().bags) {
    for (const Entry& entry : bag.entries()) held[entry.item.index()] += entry.count;
  }
  for (const Object& object : world.state().objects) {
    if (object.pile.item) held[object.pile.item.index()] += object.pile.count;
  }
  return held;
}

std::vector<std::uint64_t> count_money(const World& world) {
  std::vector<std::uint64_t> held(world.content().currencies.size());
  for (const Actor& actor : world.state().actors) {
    for (std::size_t index = 0; index < actor.balances.size(); ++index)
      held[index] += actor.balances[index];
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

// Lines on which nothing ever happened are left out.
template <class NameOf>
Map<Statement> audit_lines(const Journaled<LedgerLine>& ledger, std::span<const std::uint64_t> held,
                           const NameOf& name_of_line) {
  Map<Statement> statements;
  for (std::size_t index = 0; index < held.size(); ++index) {
    const LedgerLine line =
        index < ledger.size() ? ledger[Handle<LedgerLine>(index)] : LedgerLine();
    Statement statement{.held = static_cast<std::int64_t>(held[index])};
    const std::uint64_t came = list_by_cause(line.sources, statement.sources);
    const std::uint64_t went = list_by_cause(line.sinks, statement.sinks);
    statement.balanced = came - went == held[index];
    if (came != 0 || !statement.balanced) statements.emplace(name_of_line(index), statement);
  }
  return statements;
}

}  // namespace

void record_source(World& world, ItemHandle item, Cause cause, std::int64_t count) {
  world.edit_ledger(item).sources.at(static_cast<std::size_t>(cause)) += count;
}

void record_sink(World& world, ItemHandle item, Cause cause, std::int64_t count) {
  world.edit_ledger(item).sinks.at(static_cast<std::size_t>(cause)) += count;
}

void record_money(World& world, CurrencyHandle currency, Cause cause, std::int64_t change) {
  LedgerLine& line = world.edit_ledger(currency);
  auto& column = change > 0 ? line.sources : line.sinks;
  column.at(static_cast<std::size_t>(cause)) += std::abs(change);
}

void open_ledger(World& world) {
  const std::vector<std::uint64_t> held = count_items(world);
  for (std::size_t index = 0; index < held.size(); ++index) {
    world.edit_ledger(ItemHandle(index)) = {};
    record_source(world, ItemHandle(index), Cause::start, static_cast<std::int64_t>(held[index]));
  }
  const std::vector<std::uint64_t> money = count_money(world);
  for (std::size_t index = 0; index < money.size(); ++index) {
    LedgerLine& line = world.edit_ledger(CurrencyHandle(index));
    line = {};
    line.sources.at(static_cast<std::size_t>(Cause::start)) = money[index];
  }
}

void Statement::describe(Fields<Statement>& fields) {
  fields.add("sources", &Statement::sources, "Units that entered the world, by cause");
  fields.add("sinks", &Statement::sinks, "Units that left it, by cause; `bank` is into a balance");
  fields.add("held", &Statement::held,
             "Units now in bags and on the ground; for a currency, in balances");
  fields.add("balanced", &Statement::balanced, "Whether sources minus sinks is what is held");
}

Map<Statement> audit_items(const World& world) {
  return audit_lines(world.state().item_ledger, count_items(world),
                     [&](std::size_t index) { return world[ItemHandle(index)].id; });
}

Map<Statement> audit_money(const World& world) {
  return audit_lines(world.state().money_ledger, count_money(world), [&](std::size_t index) {
    return world.content().currencies[CurrencyHandle(index)];
  });
}

}  // namespace satchel::sim
