#include "conformance/generator.h"

#include <fmt/format.h>

#include "sim/bags/carrying.h"
#include "sim/bags/move_plan.h"
#include "sim/economy/trade.h"
#include "sim/world/setup.h"

namespace satchel::conformance {
namespace {

const std::string player_bag(sim::kPlayerName);
const std::string spare_bag = "chest";

// More entries than this cost time, and show nothing that fewer do not.
constexpr std::int64_t kManyEntries = 24;
constexpr std::int64_t kMostEntries = 1000;
constexpr std::int64_t kManyCoins = 1000;
constexpr auto kLargestPile = static_cast<std::int64_t>(kMaxCount);
// Every JSON reader holds counts up to here exactly.
constexpr std::int64_t kLargestExact = std::int64_t{1} << 53;

class SequenceGenerator {
 public:
  SequenceGenerator(ReferenceGame& reference_game, const TestProject& test_project,
                    RandomStream dice, Edges& edges)
      : reference_game_(reference_game),
        can_(reference_game.abilities()),
        test_project_(test_project),
        dice_(dice),
        edges_(edges) {
    for (std::int64_t left = dice_.between(1, 4); left > 0; --left)
      cast_.push_back(pick(test_project.items));
  }

  void run(std::size_t length) {
    std::vector<void (SequenceGenerator::*)()> deck;
    for (const Tactic& tactic : kTactics) {
      const auto has = [&](std::string_view command) {
        return command.empty() || can_.has(command);
      };
      if (std::ranges::all_of(tactic.needs, has))
        deck.insert(deck.end(), tactic.weight, tactic.play);
    }
    // A tactic may find nothing to do, so the tries are counted too.
    for (std::size_t tries = 0; tries < 4 * length && steps().size() < length; ++tries)
      (this->*pick(deck))();
  }

 private:
  struct Tactic {
    void (SequenceGenerator::*play)();
    std::size_t weight;
    std::array<std::string_view, 3> needs;
  };
  static const std::array<Tactic, 15> kTactics;

  void give() {
    const std::string bag = can_.has("play.transfer") && one_in(4) ? any_bag() : player_bag;
    const std::string item = any_item();
    give_to(bag, item, around(room_for(item, bag)));
  }

  // Gives two items whose loads exactly reach the limit, and then one unit too many.
  void reach_the_limit() {
    const std::optional<Decimal> left = Headroom::of(world()).load;
    for (int tries = 0; left && tries < 16; ++tries) {
      const std::string first = any_item();
      const std::string second = pick(test_project_.items);
      const Decimal each = definition(second).load;
      const std::int64_t spared = dice_.between(0, 3);
      const std::int64_t bulk = std::max<std::int64_t>(room_for(first) - spared, 0);
      if (each == Decimal() || bulk > left->fits(definition(first).load)) continue;
      const Decimal gap = *left - definition(first).load * bulk;
      const std::int64_t rest = gap.fits(each);
      if (each * rest != gap || rest > room_for(second)) continue;
      give_to(player_bag, first, bulk);
      const std::int64_t singly = std::min(rest, dice_.between(0, 3));
      give_to(player_bag, second, rest - singly);
      for (std::int64_t unit = 0; unit <= singly; ++unit) give_to(player_bag, second, 1);
      return;
    }
  }

  // Fills all slots but one, then the last, and then tries one more.
  void use_up_the_slots() {
    const std::int64_t free = Headroom::of(world()).slots.value_or(0);
    if (world().rules().stacks == Stacks::many) {
      if (free == 0) return;
      const std::string item = any_item();
      give_to(player_bag, item,
              (std::min(free, kMostEntries) - 1) * per_entry(world(), definition(item)));
      for (int last = 0; last < 2; ++last) give_to(player_bag, any_item(), 1);
      return;
    }
    // Here each slot takes a step, so a large bag is filled less often.
    if (free == 0 || !one_in(1 + free * free / (kManyEntries * kManyEntries))) return;
    const std::size_t first = dice_.between(0, std::ssize(test_project_.items) - 1);
    for (std::size_t index = 0; index < test_project_.items.size(); ++index) {
      const std::string& item = test_project_.items[(first + index) % test_project_.items.size()];
      if (held(item) > 0) continue;
      const bool is_full = Headroom::of(world()).slots == 0;
      give_to(player_bag, item, 1);
      if (is_full) return;
    }
  }

  void take() { part_with("play.take"); }
  void drop() { part_with("play.drop"); }

  void transfer() {
    std::string from = any_bag();
    std::string to = any_bag();
    if (from == to) to = from == player_bag ? spare_bag : player_bag;
    const std::string item = item_in(from);
    const std::int64_t count = around(one_in(2) ? room_for(item, to) : held(item, from));
    if (held(item, from) < count && !one_in(4)) give_to(from, item, count - held(item, from));
    play("play.transfer", {.item = item, .count = count, .from = from, .to = to});
  }

  // Picks up twice, to check that exactly what was left by the first try is still there.
  void pick_up() {
    const bool by_key = world().rules().pickup.trigger == Trigger::interact;
    const std::string_view collect = by_key ? "play.interact" : "play.step";
    if (!can_.has(collect)) return;
    if (can_.has("play.spawn") && !one_in(4)) {
      const std::string item = any_item();
      const std::int64_t count = std::min(around(room_for(item)), kLargestPile);
      play("play.spawn", {.item = item, .count = count, .state = any_level()});
    }
    for (std::int64_t tries = dice_.between(1, 2); tries > 0; --tries) play(collect, {});
  }

  void buy() {
    const SceneObject* shop = any_shop();
    if (shop == nullptr) return;
    std::vector<std::string> wares = shop->shop->stock;
    for (const auto& [id, price] : shop->shop->prices) wares.push_back(id);
    if (wares.empty()) return;
    const std::string item = pick(wares);
    if (!is_usable(item)) return;

    const std::int64_t price = price_in(*shop->shop, item);
    const std::int64_t gold = Headroom::of(world()).gold;
    std::int64_t count =
        around(one_in(2) ? room_for(item) : std::min(gold / price, plenty_of(item)));
    if (one_in(5) && gold < kLargestExact / 2) {
      count = std::max(count_that_wraps(price), gold / price + 1);
    } else if (can_.has("play.balance") && count <= kLargestExact / price && !one_in(4)) {
      const std::int64_t wanted = price * count - (one_in(3) ? 1 : 0);
      if (wanted != gold) play("play.balance", {.add = wanted - gold});
    }
    play("play.buy", {.item = item, .count = count, .shop = *shop->id});
  }

  std::int64_t price_in(const Shop& shop, std::string_view item) {
    try {
      return *price_of(world(), sim::kPlayer, shop, world().content().item(item));
    } catch (const Error&) {
      return INT64_MAX;  // The markup takes it past 64 bits, which is worth trying too.
    }
  }

  // The least count whose price passes the top of a 32-bit or 64-bit integer.
  std::int64_t count_that_wraps(std::int64_t price) {
    const std::uint64_t top =
        pick(std::array<std::uint64_t, 4>{INT32_MAX, UINT32_MAX, INT64_MAX, UINT64_MAX});
    return static_cast<std::int64_t>(std::min<std::uint64_t>(top / price, INT64_MAX - 1) + 1);
  }

  void sell() {
    if (const SceneObject* shop = any_shop()) {
      const std::string item = item_in(player_bag);
      play("play.sell", {.item = item, .count = around(held(item)), .shop = *shop->id});
    }
  }

  void wear() {
    const std::string item = item_in(player_bag);
    if (!definition(item).is_wearable()) return;
    play(can_.has("play.unequip") && one_in(3) ? "play.unequip" : "play.equip", {.item = item});
  }

  void use() {
    if (can_.has("play.damage") && one_in(3)) play("play.damage", {.amount = dice_.between(1, 30)});
    const std::string item = item_in(player_bag);
    if (!definition(item).enhance) play("play.use", {.item = item});
  }

  void split() {
    const std::string item = item_in(player_bag);
    if (held(item) > 1) play("play.split", {.item = item, .count = around(held(item) / 2)});
  }

  void swap() {
    const std::vector<sim::BagHandle>& pouches = world().bag_of(sim::kPlayer).children;
    if (pouches.empty()) return;
    std::array sides{item_in(player_bag), item_in(world()[pick(pouches)].name)};
    if (one_in(2)) std::swap(sides[0], sides[1]);
    play("play.swap", {.item = sides[0], .with = sides[1]});
  }

  void save_or_load() { play(one_in(2) ? "play.save" : "play.load", {.name = "camp"}); }

  // Loads a save after the stack sizes have been lowered, as a game's patch might do.
  void load_under_a_lower_cap() {
    const std::string item = item_in(player_bag);
    const std::int64_t largest = std::min(held(item), definition(item).stack);
    if (largest < 2) return;
    play("play.save", {.name = "camp"});
    play("item.upsert", {.value = {{item, dice_.between(largest / 2, largest - 1)}}});
    play("play.load", {.name = "camp"});
  }

  void part_with(std::string_view command) {
    const std::string item = item_in(player_bag);
    play(command, {.item = item, .count = around(held(item))});
  }

  void give_to(const std::string& bag, const std::string& item, std::int64_t count) {
    if (count == 0 || !can_.has("play.give")) return;
    play("play.give",
         {.item = item, .count = count, .state = any_level(), .bag = bag == player_bag ? "" : bag});
  }

  void play(std::string_view command, StepParams params) {
    play_and_count(reference_game_, {command, std::move(params)}, edges_);
  }

  const sim::World& world() { return reference_game_.world(); }
  const std::vector<TrialStep>& steps() const { return reference_game_.trial().steps; }
  const sim::ItemDef& definition(std::string_view id) {
    return world()[world().content().item(id)];
  }
  bool is_usable(std::string_view id) { return !can_.lacks(definition(id), world().rules()); }

  std::int64_t held(std::string_view item, const std::string& bag = player_bag) {
    const sim::BagHandle handle = find_bag(world(), bag);
    return handle ? holding(world(), handle, world().content().item(item)) : 0;
  }

  // A count that is large enough to exceed the stack size or the capacity, if there is one.
  std::int64_t plenty_of(std::string_view id) {
    const sim::ItemDef& item = definition(id);
    const std::int64_t entries =
        std::clamp(world().content().inventory().capacity + 1, kManyEntries, kMostEntries);
    const std::int64_t units = per_entry(world(), item) * entries;
    if (item.balance) return std::min(units, kManyCoins);
    return world().rules().stacks == Stacks::one ? std::min(units, item.stack + 1) : units;
  }

  // How many would fit, or some number if there is no limit within reach.
  std::int64_t room_for(std::string_view item, const std::string& bag = player_bag) {
    const std::int64_t plenty = plenty_of(item);
    if (const sim::BagHandle handle = find_bag(world(), bag)) {
      const sim::Move gift{world().content().item(item), plenty, sim::Cause::give, {}, {handle},
                           sim::Fit::what_fits};
      if (const std::int64_t room = plan_move(world(), gift).count; room < plenty) return room;
    }
    return std::min(plenty, per_entry(world(), definition(item)) * dice_.between(1, 2));
  }

  // Picks a count at or near the edge, and never less than 1.
  std::int64_t around(std::int64_t edge) {
    const std::array choices{edge,
                             edge,
                             edge - 1,
                             edge + 1,
                             edge + dice_.between(1, 5),
                             dice_.between(1, 3),
                             dice_.between(0, edge)};
    return std::max<std::int64_t>(pick(choices), 1);
  }

  // A few items come up again and again, because limits show only where they meet.
  std::string any_item() { return pick(one_in(5) ? test_project_.items : cast_); }

  std::string item_in(const std::string& bag) {
    if (const sim::BagHandle handle = find_bag(world(), bag); handle && !one_in(8)) {
      const std::vector<sim::Entry> entries = entries_in(world(), handle);
      std::string item = entries.empty() ? "" : world()[pick(entries).item].id;
      if (!item.empty() && is_usable(item)) return item;
    }
    return any_item();
  }

  std::string any_bag() {
    std::vector<std::string> bags{player_bag, player_bag, spare_bag};
    for (const SceneObject& object : test_project_.objects) {
      if (object.container) bags.push_back(fmt::format("{}{}", sim::kContainerPrefix, *object.id));
    }
    if (can_.has(Feature::bag)) {
      const std::vector<sim::Entry> pouches =
          entries_in(world(), world()[sim::kPlayer].bag,
                     [](const sim::Entry& entry) { return bool{entry.instance.inner}; });
      for (int left = 2; left > 0 && !pouches.empty(); --left)
        bags.push_back(world()[pick(pouches).instance.inner].name);
    }
    return pick(bags);
  }

  const SceneObject* any_shop() {
    std::vector<const SceneObject*> shops;
    for (const SceneObject& object : test_project_.objects) {
      if (object.shop) shops.push_back(&object);
    }
    return shops.empty() ? nullptr : pick(shops);
  }

  std::optional<GivenLevel> any_level() {
    if (!can_.has(Feature::level) || !one_in(6)) return std::nullopt;
    return GivenLevel{dice_.between(1, 2)};
  }

  bool one_in(std::int64_t odds) { return dice_.between(1, odds) == 1; }

  template <class Choices>
  typename Choices::value_type pick(const Choices& choices) {
    return choices[dice_.between(0, std::ssize(choices) - 1)];
  }

  ReferenceGame& reference_game_;
  const Abilities& can_;
  const TestProject& test_project_;
  RandomStream dice_;
  Edges& edges_;
  std::vector<std::string> cast_;
};

const std::array<SequenceGenerator::Tactic, 15> SequenceGenerator::kTactics{{
    {&SequenceGenerator::give, 5, {"play.give"}},
    {&SequenceGenerator::reach_the_limit, 2, {"play.give"}},
    {&SequenceGenerator::use_up_the_slots, 1, {"play.give"}},
    {&SequenceGenerator::take, 5, {"play.take"}},
    {&SequenceGenerator::drop, 3, {"play.drop"}},
    {&SequenceGenerator::transfer, 5, {"play.transfer"}},
    {&SequenceGenerator::pick_up, 3},
    {&SequenceGenerator::buy, 2, {"play.buy"}},
    {&SequenceGenerator::sell, 2, {"play.sell"}},
    {&SequenceGenerator::wear, 3, {"play.equip"}},
    {&SequenceGenerator::use, 2, {"play.use"}},
    {&SequenceGenerator::split, 1, {"play.split"}},
    {&SequenceGenerator::swap, 2, {"play.swap"}},
    {&SequenceGenerator::save_or_load, 1, {"play.save", "play.load"}},
    {&SequenceGenerator::load_under_a_lower_cap, 1, {"play.save", "play.load", kProjectCommand}},
}};

}  // namespace

void require_a_way_in(const Abilities& abilities) {
  if (abilities.has("play.give") || abilities.has("play.buy") ||
      (abilities.has("play.spawn") &&
       (abilities.has("play.interact") || abilities.has("play.step")))) {
    return;
  }
  throw Error(ErrorCode::invalid,
              "the adapter lists no command that fills a bag; add play.give, or use --scenarios");
}

void generate_sequence(ReferenceGame& reference_game, const TestProject& test_project,
                       RandomStream dice, std::size_t length, Edges& edges) {
  SequenceGenerator(reference_game, test_project, dice, edges).run(length);
}

}  // namespace satchel::conformance
