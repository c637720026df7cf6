#include "protocol/commands/play/carried.h"
#include "sim/bags/bag_names.h"
#include "sim/bags/moves.h"
#include "sim/economy/balances.h"
#include "sim/economy/trade.h"
#include "sim/world/setup.h"

namespace satchel::protocol {
namespace {

struct CountParams : ActorParams {
  std::string item;
  std::int64_t count = 1;

  template <class T>
  static void describe(Fields<T>& fields) {
    fields.add("item", &CountParams::item, "The item's id").required();
    fields.add("count", &CountParams::count, "How many").at_least(1);
    ActorParams::describe(fields);
  }
};

struct FillParams : CountParams {
  bool create = false;

  template <class T>
  static void describe(Fields<T>& fields) {
    fields.add("create", &FillParams::create,
               "Make the bag even if its name looks like a slip for another's");
    CountParams::describe(fields);
  }
};

// Finds or makes the bag to fill. An old recording may have made a bag whose name would now be
// refused as a slip, and it must still replay.
sim::BagHandle destination(const Play& play, const FillParams& params, const std::string& name,
                           const Path& path) {
  if (params.create || play.recorded) return find_or_add_bag(play.world, name);
  return bag_to_fill(play.world, name, path);
}

struct GiveParams : FillParams {
  std::optional<std::string> bag;
  UnitState state;

  static void describe(Fields<GiveParams>& fields) {
    fields
        .add("bag", &GiveParams::bag, "Fill this bag instead of the actor's; a new name makes one")
        .name(kMaxNameLength);
    fields.add("state", &GiveParams::state,
               "Their level, curse and so on; unlike units do not stack");
    FillParams::describe(fields);
  }
};

struct GiveResult : PlayResult {
  std::int64_t added = 0;

  static void describe(Fields<GiveResult>& fields) {
    PlayResult::describe(fields);
    fields.add("added", &GiveResult::added, "How many fitted, which may be 0");
  }
};

GiveResult give(Play& play, const GiveParams& params) {
  sim::World& world = play.world;
  const sim::ItemHandle item = play.item(params.item);
  const sim::BagHandle bag =
      destination(play, params, params.bag.value_or(params.actor), Path("bag"));
  require_access(world, play.actor, bag);
  const sim::Instance instance = world.content().instance_of(world[item], params.state);
  const sim::Move move{.item = item,
                       .count = params.count,
                       .cause = sim::Cause::give,
                       .to = {bag},
                       .fit = sim::Fit::what_fits,
                       .instance = &instance};
  return {.added = move_items(world, move)};
}

struct TakeParams : CountParams {
  std::optional<std::string> bag;

  static void describe(Fields<TakeParams>& fields) {
    fields.add("bag", &TakeParams::bag, "Take from this bag instead of the actor's")
        .name(kMaxNameLength);
    CountParams::describe(fields);
  }
};

struct TakeResult : PlayResult {
  std::int64_t taken = 0;

  static void describe(Fields<TakeResult>& fields) {
    PlayResult::describe(fields);
    fields.add("taken", &TakeResult::taken, "How many were removed");
  }
};

TakeResult take(Play& play, const TakeParams& params) {
  const sim::BagHandle bag =
      existing_bag(play.world, params.bag.value_or(params.actor), Path("bag"));
  require_access(play.world, play.actor, bag);
  return {.taken =
              move_items(play.world, sim::confiscation(play.item(params.item), params.count, bag))};
}

struct TransferParams : FillParams {
  std::string from;
  std::string to;
  std::optional<std::int64_t> entry;

  static void describe(Fields<TransferParams>& fields) {
    fields
        .add("from", &TransferParams::from,
             "An actor's name, object:ID, a pouch's bag:N, or a named bag")
        .required()
        .name(kMaxNameLength);
    fields.add("to", &TransferParams::to, "The same; a new name makes a bag")
        .required()
        .name(kMaxNameLength);
    fields.add("entry", &TransferParams::entry, "Take only from this entry");
    FillParams::describe(fields);
  }
};

PlayResult transfer(Play& play, const TransferParams& params) {
  const sim::BagHandle from = existing_bag(play.world, params.from, Path("from"));
  const sim::BagHandle to = destination(play, params, params.to, Path("to"));
  // If one end is an actor's bag, that actor must be in reach of the other end.
  for (const auto& [bag, other] : {std::pair(from, to), {to, from}}) {
    const sim::ActorHandle carrier = carrier_of(play.world, other);
    require_access(play.world, carrier ? carrier : play.actor, bag);
  }
  sim::transfer(play.world, {.item = play.item(params.item),
                             .count = params.count,
                             .cause = sim::Cause::transfer,
                             .from = {from},
                             .to = {to},
                             .entry = params.entry});
  return {};
}

struct BuyParams : CountParams {
  ObjectRef shop;

  static void describe(Fields<BuyParams>& fields) {
    fields.add("shop", &BuyParams::shop, "An object with a shop, in reach").required();
    CountParams::describe(fields);
  }
};

struct TradeResult : PlayResult {
  std::int64_t gold = 0;

  static void describe(Fields<TradeResult>& fields) {
    PlayResult::describe(fields);
    fields.add("gold", &TradeResult::gold, "The price of the whole deal");
  }
};

TradeResult buy(Play& play, const BuyParams& params) {
  const sim::ObjectHandle shop = find_object(play.world, params.shop, Path("shop"));
  return {.gold = sim::buy(play.world, play.actor, shop, play.item(params.item), params.count)};
}

struct SellParams : CarriedParams {
  ObjectRef shop;
  std::int64_t count = 1;

  static void describe(Fields<SellParams>& fields) {
    fields.add("shop", &SellParams::shop, "An object with a shop, in reach").required();
    fields.add("count", &SellParams::count, "How many").at_least(1);
    CarriedParams::describe(fields);
  }
};

TradeResult sell(Play& play, const SellParams& params) {
  const sim::ObjectHandle shop = find_object(play.world, params.shop, Path("shop"));
  return {.gold = sim::sell(play.world, play.actor, shop,
                            outgoing(play, params, params.count, sim::Cause::sell))};
}

struct BalanceParams : ActorParams {
  std::int64_t add = 0;
  std::string currency{kGold};

  static void describe(Fields<BalanceParams>& fields) {
    fields.add("add", &BalanceParams::add, "Negative to subtract; a balance stops at 0").required();
    fields.add("currency", &BalanceParams::currency, "Which balance").refers_to(kCurrencies);
    ActorParams::describe(fields);
  }
};

PlayResult balance(Play& play, const BalanceParams& params) {
  change_balance(play.world, play.actor,
                 play.world.content().currency(params.currency, Path("currency")), params.add);
  return {};
}

}  // namespace

Commands play_bag_commands() {
  return {
      command<give>("play.give", "Add as many units as fit", R"({"item": "herb", "count": 5})"),
      command<take>("play.take", "Remove units, all or nothing", R"({"item": "herb", "count": 2})"),
      command<transfer>("play.transfer", "Move units between bags, all or nothing",
                        R"({"from": "object:7", "to": "player", "item": "herb"})"),
      command<buy>("play.buy", "Buy from a shop at its price", R"({"shop": 3, "item": "herb"})"),
      command<sell>("play.sell", "Sell to a shop at the item's value",
                    R"({"shop": 3, "item": "herb"})"),
      command<balance>("play.balance", "Add to a balance, or subtract from it", R"({"add": 50})"),
  };
}

}  // namespace satchel::protocol
