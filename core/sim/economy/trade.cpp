#include "sim/economy/trade.h"

#include <fmt/format.h>

#include "base/text/text.h"
#include "sim/bags/moves.h"
#include "sim/bags/use.h"
#include "sim/combat/throwing.h"
#include "sim/economy/balances.h"
#include "sim/roguelike/knowledge.h"
#include "sim/space/reach.h"
#include "sim/world/labels.h"

namespace satchel::sim {
namespace {

const Shop& shop_in_reach(const World& world, ActorHandle actor, ObjectHandle object) {
  const StaticObjectHandle static_object = world[object].static_object;
  if (!static_object || !world[static_object].parts->shop) {
    throw error_at(ErrorCode::invalid, "/shop",
                   fmt::format("{} is not a shop", object_label(world, object)));
  }
  require_reach(world, actor, object);
  return *world[static_object].parts->shop;
}

// Multiplies a price by a factor, rounding down. A whole factor is applied in integers, so that it
// is exact.
std::int64_t scaled(std::int64_t gold, double factor) {
  if (std::floor(factor) == factor) return total_price(gold, static_cast<std::int64_t>(factor));
  const double product = std::floor(static_cast<double>(gold) * factor + kTolerance);
  return product < 0x1p63 ? static_cast<std::int64_t>(product) : total_price(gold, INT64_MAX);
}

std::int64_t price_in(const World& world, ActorHandle actor, ObjectHandle object, ItemHandle item) {
  if (const auto price = price_of(world, actor, shop_in_reach(world, actor, object), item))
    return *price;
  throw error_at(ErrorCode::not_found, "/item",
                 fmt::format("{} does not sell {}", object_label(world, object, "shop"),
                             quote(world[item].id)));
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

// Once an actor has sold all that it carried of a set of thrown weapons, the units that it left
// lying about must not be picked up and sold too.
void retire_sold_sets(World& world, ActorHandle actor, std::span<const Entry> sold) {
  for (const Entry& part : sold) {
    const auto is_of_set = [&](const Entry& kept) {
      return kept.instance.set == part.instance.set;
    };
    if (std::ranges::none_of(entries_of(world, world[actor].bag, part.item), is_of_set))
      retire_set(world, part);
  }
}

}  // namespace

std::int64_t worth_of(const World& world, const Stack& units) {
  const ItemDef& item = world[units.item];
  const Instance& instance = units.instance;
  std::int64_t worth =
      is_type_known(world, units.item)
          ? item.value
          : world.rules().appearances.at(*item.disguise).value.value_or(item.value);
  if (!world.rules().shop.appraise || worth <= 0) return worth;
  if (instance.enchantment) worth = scaled(worth, world.rules().shop.enchanted);
  if (instance.cursed && instance.curse_known) worth /= 2;
  if (instance.level_known)
    worth =
        instance.level > 0 ? total_price(worth, instance.level + 1) : worth / (1 - instance.level);
  return std::max<std::int64_t>(worth, 1);
}

std::optional<std::int64_t> price_of(const World& world, ActorHandle actor, const Shop& shop,
                                     ItemHandle item) {
  const std::string& id = world[item].id;
  if (const auto priced = shop.prices.find(id); priced != shop.prices.end()) return priced->second;
  if (std::ranges::count(shop.stock, id) == 0) return std::nullopt;
  const std::int64_t value =
      std::max<std::int64_t>(worth_of(world, {1, item, world[item].fresh}), 0);
  const std::int64_t price = total_price(scaled(value, world[actor].derived.markup),
                                         shop.depth / world.rules().shop.depth_step + 1);
  return std::max<std::int64_t>(price, 1);
}

std::int64_t buy(World& world, ActorHandle actor, ObjectHandle shop, ItemHandle item,
                 std::int64_t count) {
  require_alive(world, actor);
  const std::int64_t price = price_in(world, actor, shop, item);
  const std::int64_t gold = world[actor].balance(world.content().gold);
  if (count > gold / price) {
    throw Error(ErrorCode::cannot_afford,
                fmt::format("{} has {} gold, too little for {} of {} at {} each",
                            quote(world[actor].name), gold, count, quote(world[item].id), price));
  }
  const Move move{
      .item = item,
      .count = count,
      .cause = Cause::buy,
      .to = {world[actor].bag},
      .payment = {.actor = actor, .currency = world.content().gold, .cost = price * count},
      .fills_quick_slot = false};
  move_items(world, move);
  announce(world, EventType::itemBought, actor, shop, move, price * count);
  return price * count;
}

std::int64_t sell(World& world, ActorHandle actor, ObjectHandle shop, Move move) {
  require_alive(world, actor);
  shop_in_reach(world, actor, shop);
  const ItemDef& sold = world[move.item];
  if (sold.value < 0 || sold.balance == world.content().gold) {
    throw Error(ErrorCode::no_effect,
                fmt::format("no shop buys {}: {}", quote(sold.id),
                            sold.value < 0 ? "its value is negative" : "it is gold"));
  }
  const std::vector<Entry> parts = parts_of(world, move, move.count);
  const std::int64_t before = world[actor].balance(world.content().gold);
  move.payment = {.actor = actor, .currency = world.content().gold, .income_per_unit = worth_of};
  move_items(world, move);
  if (sold.thrown) retire_sold_sets(world, actor, parts);
  const std::int64_t gold = world[actor].balance(world.content().gold) - before;
  announce(world, EventType::itemSold, actor, shop, move, gold);
  return gold;
}

void transfer(World& world, const Move& move) {
  if (move.from.bag == move.to.bag) {
    throw Error(ErrorCode::invalid, fmt::format("cannot move items from {} to itself",
                                                bag_label(world, move.from.bag)));
  }
  move_items(world, move);
}

void require_access(const World& world, ActorHandle actor, BagHandle bag) {
  const Bag& root = world[root_of(world, bag)];
  if (root.pouch)
    throw Error(ErrorCode::blocked, fmt::format("nobody is carrying {}", quote(root.name)));
  if (!root.container) return;
  require_reach(world, actor, root.container);
  const StaticObject& static_object = world[world[root.container].static_object];
  if (static_object.parts->door && !static_object.open) {
    throw Error(ErrorCode::locked, fmt::format("{} is shut; open it with play.interact",
                                               object_label(world, root.container)));
  }
}

}  // namespace satchel::sim
