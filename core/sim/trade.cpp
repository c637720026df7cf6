#include "sim/trade.h"

#include <fmt/format.h>

#include "base/text.h"
#include "sim/balances.h"
#include "sim/moves.h"
#include "sim/reach.h"

namespace satchel::sim {
namespace {

const Shop& shop_in_reach(const World& world, ActorHandle actor, ObjectHandle object) {
  const FixtureHandle fixture = world[object].fixture;
  if (!fixture || !world[fixture].parts->shop) {
    throw error_at(ErrorCode::invalid, "/shop",
                   fmt::format("object {} is not a shop", world[object].id));
  }
  require_reach(world, actor, object);
  return *world[fixture].parts->shop;
}

void announce(World& world, EventType type, ActorHandle actor, ObjectHandle shop, const Move& move,
              std::int64_t gold) {
  world.emit({.type = type,
              .actor = world[actor].name,
              .object = world[shop].id,
              .item = world[move.item].id,
              .count = move.count,
              .amount = gold});
}

}  // namespace

std::int64_t buy(World& world, ActorHandle actor, ObjectHandle shop, ItemHandle item,
                 std::int64_t count) {
  const std::string& id = world[item].id;
  const Map<std::int64_t>& prices = shop_in_reach(world, actor, shop).prices;
  const auto priced = prices.find(id);
  if (priced == prices.end()) {
    throw error_at(ErrorCode::not_found, "/item",
                   fmt::format("shop {} does not sell {}", world[shop].id, quote(id)));
  }
  const std::int64_t price = priced->second;
  const std::int64_t gold = world[actor].balance(world.content().gold);
  if (count > gold / price) {
    throw Error(ErrorCode::cannot_afford,
                fmt::format("{} has {} gold, too little for {} of {} at {} each",
                            quote(world[actor].name), gold, count, quote(id), price));
  }
  const Move move{item, count, Cause::buy, {}, {world[actor].bag}};
  change_balance(world, actor, world.content().gold, -price * count);
  move_items(world, move);
  announce(world, EventType::itemBought, actor, shop, move, price * count);
  return price * count;
}

std::int64_t sell(World& world, ActorHandle actor, ObjectHandle shop, ItemHandle item,
                  std::int64_t count) {
  shop_in_reach(world, actor, shop);
  const ItemDef& sold = world[item];
  if (sold.value < 0 || sold.balance == world.content().gold) {
    throw Error(ErrorCode::no_effect,
                fmt::format("no shop buys {}: {}", quote(sold.id),
                            sold.value < 0 ? "its value is negative" : "it is gold"));
  }
  const Move move{item, count, Cause::sell, {world[actor].bag}};
  move_items(world, move);
  if (sold.value > INT64_MAX / count) {
    throw Error(ErrorCode::over_limit,
                fmt::format("{} at {} each would not fit 64 bits", count, sold.value));
  }
  change_balance(world, actor, world.content().gold, sold.value * count);
  announce(world, EventType::itemSold, actor, shop, move, sold.value * count);
  return sold.value * count;
}

void transfer(World& world, BagHandle from, BagHandle to, ItemHandle item, std::int64_t count) {
  if (from == to) {
    throw Error(ErrorCode::invalid,
                fmt::format("cannot move items from {} to itself", quote(world[from].name)));
  }
  move_items(world, {item, count, Cause::transfer, {from}, {to}});
}

void require_access(const World& world, ActorHandle actor, BagHandle bag) {
  const ObjectHandle container = world[bag].container;
  if (!container) return;
  require_reach(world, actor, container);
  const Fixture& fixture = world[world[container].fixture];
  if (fixture.parts->door && !fixture.open) {
    throw Error(ErrorCode::locked,
                fmt::format("object {} is shut; open it with play.interact", world[container].id));
  }
}

}  // namespace satchel::sim
