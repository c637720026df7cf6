#include "sim/bags/payment.h"

#include <fmt/format.h>

#include "base/text/text.h"
#include "sim/bags/ledger.h"

namespace satchel::sim {
namespace {

struct BalanceChange {
  ActorHandle actor;
  CurrencyHandle currency;
  std::int64_t amount = 0;
  ItemHandle coin;  // The currency item that the money came or went as, if any.
};

// The plan has already checked that the balance stays between 0 and the largest 64-bit number.
void apply_change(World& world, const BalanceChange& change, Cause cause) {
  if (change.amount == 0) return;
  const std::int64_t total = world[change.actor].balance(change.currency) + change.amount;
  world.edit(change.actor).set_balance(change.currency, total);
  record_money(world, change.currency, cause, change.amount);

  const bool is_gold = change.currency == world.content().gold;
  Event event{.type = is_gold ? EventType::goldChanged : EventType::balanceChanged,
              .actor = world[change.actor].name,
              .change = change.amount,
              .total = total};
  if (change.coin) event.item = world[change.coin].id;
  if (!is_gold) event.name = world.content().currencies[change.currency];
  world.emit(event);
}

void add_to_payer(World& world, const Move& move, std::int64_t amount) {
  apply_change(world,
               {.actor = move.payment.actor, .currency = move.payment.currency, .amount = amount},
               move.cause);
}

std::int64_t payer_balance(const World& world, const Payment& payment) {
  return world[payment.actor].balance(payment.currency);
}

}  // namespace

bool can_afford(const World& world, const Payment& payment) {
  return payer_balance(world, payment) >= payment.cost;
}

bool income_fits(const World& world, const Payment& payment, std::span<const Entry> parts) {
  std::int64_t room = INT64_MAX - (payer_balance(world, payment) - payment.cost);
  if (payment.income > room) return false;
  room -= payment.income;
  if (payment.income_per_unit == nullptr) return true;
  for (const Entry& part : parts) {
    const std::int64_t each = payment.income_per_unit(world, part);
    if (part.count > 0 && each > room / part.count) return false;
    room -= each * part.count;
  }
  return true;
}

Error cannot_afford(const World& world, const Payment& payment) {
  return {ErrorCode::cannot_afford,
          fmt::format("this costs {} {}, and {} has {}", payment.cost,
                      printable(world.content().currencies[payment.currency]),
                      quote(world[payment.actor].name), payer_balance(world, payment))};
}

Error income_too_large(const World& world, const Payment& payment) {
  const std::string income = payment.income_per_unit == nullptr
                                 ? fmt::format("{} more", payment.income)
                                 : "the payment for these items";
  return {ErrorCode::over_limit, fmt::format("{} is at {}, and {} would not fit 64 bits",
                                             quote(world.content().currencies[payment.currency]),
                                             payer_balance(world, payment), income)};
}

void pay_cost(World& world, const Move& move) { add_to_payer(world, move, -move.payment.cost); }

void receive_income(World& world, const Move& move, std::span<const Entry> parts) {
  const Payment& payment = move.payment;
  add_to_payer(world, move, payment.income);
  if (payment.income_per_unit == nullptr) return;
  for (const Entry& part : parts)
    add_to_payer(world, move, payment.income_per_unit(world, part) * part.count);
}

void bank_coins(World& world, const Move& move, ActorHandle actor, std::int64_t change) {
  apply_change(
      world,
      {.actor = actor, .currency = world[move.item].balance, .amount = change, .coin = move.item},
      move.cause);
}

}  // namespace satchel::sim
