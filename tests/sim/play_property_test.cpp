#include <fmt/format.h>

#include "base/text/number.h"
#include "base/text/text.h"
#include "protocol/views/state_view.h"
#include "sim/bags/ledger.h"
#include "tests/support.h"

namespace satchel::testing {
namespace {

using Step = std::pair<std::string_view, std::string_view>;

constexpr auto kWorld = std::to_array<Step>({
    {"rules.set",
     R"({"profile": "<adventure|arcade|arena|roguelike>", "patch": {"tick_rate": <1|5|20>, "stacks": "<one|many>",
        "quick_slots": <0..3>, "player": {"decay": 1, "balances": {"gold": <0..30>}},
        "respawn": {"mode": "<none|timed|round|alternating>", "seconds": {"health": 2}, "first": {"health": <null|1>}},
        "drop": {"toss": <null|{}>, "expire_seconds": <0|3>, "merge": <true|false>}, "worn_take_room": <true|false>,
        "appearances": {"potion": {"labels": ["red", "blue"]}}, "catalog": {"enabled": true, "badges": {"b": {"seen": 4}}},
        "pickup": {"trigger": "<interact|touch>", "reach": "<box|cylinder|cell>", "order": "<first_overlap|lowest_id|newest>",
                   "overflow": "<partial|refuse|waste>", "apply": "<store|instant>"}}})"},
    {"item.batch", R"({"items": [{"id": "gold", "currency": "gold"},
        {"id": "ore", "stack": <1..6>, "value": 2, "properties": {"weight": <0|0.1|1.5>}},
        {"id": "herb", "category": "Food", "overheal": 120, "armor": {"points": 3},
         "stack": <1..4>, "consumed": true, "heal": 10, "cures": ["burning"], "respawn_class": "health", "properties": {"weight": 0.3}},
        {"id": "brew", "consumed": true, "buff": {"seconds": 2, "magnet": {}, "multiply": {"move_speed": 1.5}, "shield": <true|false>}},
        {"id": "charm", "charm": true, "stack": 3, "bonus": {"move_speed": 1}, "properties": {"weight": 0.2}},
        {"id": "pouch", "bag": {"categories": [<|"Food"|"Food", "Weapons">], "capacity": <1..2>, "limit": <null|0.9>}},
        {"id": "dart", "category": "Weapons", "thrown": {"uses": 2, "damage": 1}, "scrap": {"energy": 3}, "properties": {"weight": 0.1}},
        {"id": "wand", "category": "Weapons", "unidentified": true, "adjusts": {"player.health": 5}, "growth": <null|{"per_level": 10}>,
         "charges": {"refill": <true|false>, "recharge": {"seconds": 1, "extra": 2}}, "cast": {"amount": 1, "cooldown": 0}},
        {"id": "resin", "category": "Food", "disguise": "potion", "enhance": {"does": "<boost|enchant|identify|uncurse>"}},
        {"id": "helm", "slot": "weapon", "resist": {"fire": 0.5}, "properties": {"weight": 1}},
        {"id": "rod", "slot": "weapon", "cast": {"kind": "<fire|ice|water>", "ammo": <null|"ore">, "cooldown": 1, "smoke": 2, "radius": 3,
                                                  "fluid": "<oil|water>", "fluid_volume": 1, "terrain": "<dig|smooth|none>"}}]})"},
    {"inventory.set",
     R"({"patch": {"capacity": <0|0|3|6>, "limit": <null|{"property": "weight", "max": 2.4}>, "start": {"rod": 1}, "carry": {"Weapons": <null|1>}}})"},
    {"loot.upsert",
     R"({"value": {"id": "t", "rolls": 2, "deck": <null|{}>, "nothing": 1, "entries": [{"item": "charm", "max": 2, "cursed": 0.3, "levels": [1, 1]}, {"item": "herb", "max": 3}]}})"},
    {"scene.batch",
     R"({"objects": [{"id": 1, "container": {"capacity": <0|2>, "items": {"helm": 1, "gold": 9}}, "size": [4, 4], "health": 30},
        {"id": 2, "shop": {"prices": {"herb": 2, "charm": 3}}, "npc": <null|{"lines": ["a", "b"]}>, "position": [2, 0]},
        {"id": 3, "position": [0, 2], "door": {"key": "ore", "consume": true}}, {"id": 4, "position": [-2, 0], "exit": {"to": "cave"}},
        {"id": 5, "position": [2, 2], "solid": true, "health": 6, "flammable": true, "loot": "t"},
        {"id": 6, "scene": "cave", "exit": {"to": "main"}}, {"id": 7, "scene": "cave", "position": [1, 0], "pickup": {"item": "herb"}},
        {"position": [<-2..2>, <-2..2>], "pickup": {"item": "ore", "count": <1..9>}}, {"position": [<-2..2>, 0], "pickup": {"item": "herb", "count": <1..5>}},
        {"position": [<-2..2>, <-2..2>], "pickup": {"item": "gold", "count": 20}}, {"position": [0, <-2..1>], "pickup": {"item": "brew", "count": 2}},
        {"position": [<-2..2>, <-2..2>], "pickup": {"item": "charm", "count": <1..4>}}]})"},
    {"script.set",
     R"json({"name": "s", "source": "function on_use_item(id) state[id] = math.random(9); after(1, 'later', id) end )json"
     R"json(function later(id) move_item(actor(), 'box', id); give_to('box', 'ore') end )json"
     R"json(function on_item(id, count) if id == 'ore' and count == <3..9> then error('unlucky') end end"})json"},
    {"recipe.upsert",
     R"({"value": {"id": "r", "inputs": {"ore": 1}, "ingredients": [{}], "outputs": {"resin": 1}, "per_level": {"herb": 1}}})"},
    {"play.start", R"({"seed": <0..99>, "developer": true})"},
    {"play.join", R"({"actor": "rival"})"},
});

// ITEM and BAG stand for a random one.
constexpr auto kMoves = std::to_array<Step>({
    {"play.step", R"("ticks": <0..12>)"},
    {"play.move", R"("to": [<-3..3>.<0|5>, <-3..3>], "ticks": <0..20>)"},
    {"play.goto", R"("object": <1..12>, "ticks": 30)"},
    {"play.teleport", R"("to": [<-2..2>, <-2..2>])"},
    {"play.interact", R"("events": <true|false>)"},
    {"play.key", R"("key": "<E|E|Q|Tab|I|C>")"},
    {"play.cast", R"("aim": [<-3..3>, 2])"},
    {"play.give",
     R"("item": ITEM, "count": <1..7>, "state": {"level": <0|0|1>, "cursed": <false|false|true>})"},
    {"play.give", R"("item": "<pouch|dart|wand|ore|resin>", "count": <1..3>)"},
    {"play.spawn", R"("item": ITEM, "count": <1..2>)"},
    {"play.throw", R"("item": <"dart"|"dart"|"ore"|"pouch">, "to": [<0..2>, <0|2>])"},
    {"play.use",
     R"(<"item": "wand"|"item": "resin", "target": "wand"|"item": "resin", "target": "dart">)"},
    {"play.upgrade", R"("item": ITEM)"},
    {"play.degrade", R"("item": ITEM)"},
    {"play.identify", R"("item": ITEM)"},
    {"play.split", R"("item": ITEM, "count": 1)"},
    {"play.split", R"("item": "ore", "count": 1)"},
    {"play.give", R"("item": "ore", "count": 2)"},
    {"play.merge", R"("item": "<ore|dart>", "with": <1..9>)"},
    {"play.merge", R"("item": "ore", "with": <2..6>)"},
    {"play.swap", R"("item": "<herb|resin|dart>", "with": "<ore|rod|resin>")"},
    {"play.craft", R"("recipe": "r")"},
    {"play.scrap", R"("item": "dart")"},
    {"play.actions", R"("item": ITEM)"},
    {"play.round", ""},
    {"play.take", R"("item": ITEM, "count": <1..3>)"},
    {"play.transfer", R"("item": ITEM, "count": <1..3>, "from": BAG, "to": BAG)"},
    {"play.use", R"("item": ITEM)"},
    {"play.equip", R"("item": ITEM<|, "slot": 1>)"},
    {"play.unequip", R"(<"slot": 0|"slot": "weapon"|"item": "charm">)"},
    {"play.drop", R"("item": ITEM<|, "count": 2>)"},
    {"play.buy", R"("shop": 2, "item": "<herb|charm>", "count": <1..3>)"},
    {"play.sell", R"("shop": 2, "item": ITEM)"},
    {"play.damage",
     R"("amount": <0..9>, "kind": "<fire|water|electric|blunt>"<||, "object": 5|, "object": 1>)"},
    {"play.loot", R"("table": "t")"},
    {"play.balance", R"("add": <-40|-3|5|20>, "currency": "<gold|energy>")"},
});

class RandomGame {
 public:
  explicit RandomGame(int seed) : dice_(seed) {
    for (const auto& [command, params] : kWorld) project.call(command, dice_.fill(params));
  }

  std::pair<std::string_view, std::string> next_move() {
    const auto [command, pattern] = kMoves.at(dice_.between(0, kMoves.size() - 1));
    if (pattern.empty()) return {command, R"("events": true)"};
    std::string params = replace_all(
        pattern, "ITEM", R"("<gold|ore|herb|brew|charm|helm|rod|pouch|dart|wand|resin>")");
    params = replace_all(params, "BAG", R"("<player|rival|player|object:1|box|bag:1|bag:2>")");
    return {command, dice_.fill(R"("actor": "<player|player|rival>", )" + params)};
  }

  protocol::Reply play(std::string_view command, std::string_view params,
                       std::string_view session = "default") {
    return project.attempt(command, fmt::format(R"({{"session": "{}", {}}})", session, params));
  }
  std::string state(std::string_view session = "default") {
    return play("play.state", R"("events": false)", session).json;
  }

  Driver project;

 private:
  Dice dice_;
};

void expect_within_capacity(const Project& project, const protocol::ActorView& actor) {
  std::set<std::string> places;
  for (const protocol::EntryView& entry : actor.entries) {
    if (entry.in.starts_with("bag:") || entry.item == "pouch" ||
        (entry.worn && !project.rules().worn_take_room))
      continue;
    places.insert(project.rules().stacks == Stacks::one ? entry.item : std::to_string(entry.entry));
  }
  const std::int64_t capacity = project.inventory().capacity;
  EXPECT_TRUE(capacity == 0 || std::ssize(places) <= capacity);
  const std::size_t weapons = actor.items.count("dart") + actor.items.count("wand");
  EXPECT_TRUE(project.inventory().carry.empty() || weapons <= 1);
}

void expect_within_limits(const Project& project, const protocol::ActorView& actor) {
  expect_within_capacity(project, actor);
  const bool one_stack = project.rules().stacks == Stacks::one;
  Decimal weight;
  std::set<std::int64_t> ids;
  for (const protocol::EntryView& entry : actor.entries) {
    const Item item = project.get<Item>(entry.item, {});
    EXPECT_LE(one_stack ? actor.items.at(entry.item) : entry.count, item.stack) << item.id;
    EXPECT_TRUE(entry.count > 0 && (!item.charm || entry.count == 1) && !item.currency &&
                ids.insert(entry.entry).second)
        << item.id;
    EXPECT_TRUE(entry.durability > 0 && entry.charges <= entry.max_charges) << item.id;
    weight = weight + item.amount_of("weight").value() * entry.count;
  }
  if (const auto& limit = project.inventory().limit) {
    EXPECT_TRUE(weight <= limit->max && weight == actor.totals.at("weight"));
  }
  for (const auto& slotted : actor.quick_slots)
    EXPECT_TRUE(!slotted || actor.items.contains(*slotted));
  EXPECT_LE(
      std::ranges::count_if(actor.entries,
                            [](const auto& entry) { return entry.worn && entry.item != "charm"; }),
      1);
}

// Scenario checks rely on the table of which fields each type of event has.
void expect_declared_fields(const protocol::Reply& reply) {
  const Document document = parse_json(reply.json);
  for (const Value event : document.root()["result"]["events"]) {
    const auto kind =
        std::ranges::find(sim::kEventKinds, event["type"].text(), &sim::EventKind::name);
    std::vector<std::string_view> declared = kind->fields.keys();
    declared.insert(declared.end(), {"tick", "type"});
    for (const Value member : event)
      EXPECT_TRUE(member.is_null() || std::ranges::count(declared, member.key()) == 1)
          << to_json(event);
  }
}

// Null stands for an empty quick slot, which only replies may say.
Map<protocol::ActorView> actors_in(const std::string& state) {
  const Document document =
      parse_json(replace_all(replace_all(state, "[null", R"(["")"), ",null", R"(,"")"));
  auto actors = decode<Map<protocol::ActorView>>(document.root()["result"]["actors"]);
  for (auto& [name, actor] : actors) std::erase(actor.quick_slots, "");
  return actors;
}

// Adds up the ledger's columns itself, and compares them with the balances that clients see.
void expect_money_conserved(Driver& project, const Map<protocol::ActorView>& actors) {
  const Document ledger = parse_json(project.call("play.ledger", "{}", "/currencies"));
  Map<std::int64_t> unexplained;
  for (const auto& [currency, line] : decode<Map<sim::Statement>>(ledger.root())) {
    for (const auto& [cause, amount] : line.sources) unexplained[currency] += amount;
    for (const auto& [cause, amount] : line.sinks) unexplained[currency] -= amount;
  }
  for (const auto& [name, actor] : actors) {
    for (const auto& [currency, total] : actor.balances) unexplained[currency] -= total;
  }
  for (const auto& [currency, amount] : unexplained) EXPECT_EQ(amount, 0) << currency;
}

TEST(Play, TheLedgerBalancesLimitsHoldAndARefusalChangesNothing) {
  std::map<std::string_view, int> successes;
  for (int seed = 0; seed < 60 && !HasFailure(); ++seed) {
    RandomGame game(seed);
    std::string before = game.state();
    for (int turn = 0; turn < 200 && !HasFailure(); ++turn) {
      const auto [command, params] = game.next_move();
      SCOPED_TRACE(fmt::format("seed {}, turn {}: {} {}", seed, turn, command, params));
      const protocol::Reply reply = game.play(command, params);
      const std::string after = game.state();
      EXPECT_TRUE(!reply.error || (after == before && reply.error->code != ErrorCode::internal))
          << reply.json;
      EXPECT_EQ(game.project.call("play.ledger", "{}", "/balanced"), "true");
      const Map<protocol::ActorView> actors = actors_in(after);
      for (const auto& [name, actor] : actors) expect_within_limits(game.project.snapshot(), actor);
      expect_money_conserved(game.project, actors);
      expect_declared_fields(reply);
      ASSERT_FALSE(HasFailure()) << "reply: " << reply.json;
      successes[command] += reply.error ? 0 : 1;
      before = after;
    }
  }
  for (const auto& [command, pattern] : kMoves) EXPECT_GT(successes[command], 0) << command;
}

TEST(Play, SavingAndLoadingAtAnyPointChangesNothingThatFollows) {
  for (int seed = 100; seed < 140 && !HasFailure(); ++seed) {
    RandomGame game(seed);
    game.play("play.save", R"("name": "s")");
    for (int turn = 0; turn < 120 && !HasFailure(); ++turn) {
      const auto [command, params] = game.next_move();
      SCOPED_TRACE(fmt::format("seed {}, turn {}: {} {}", seed, turn, command, params));
      ASSERT_FALSE(game.play("play.load", R"("name": "s", "developer": true)", "broken").error);
      EXPECT_EQ(game.play(command, params, "broken").json, game.play(command, params).json);
      EXPECT_EQ(game.state("broken"), game.state());
      game.play("play.save", R"("name": "s")", "broken");
    }
  }
}

TEST(Play, ADryRunGivesTheSameResultAndChangesNothing) {
  for (int seed = 200; seed < 220 && !HasFailure(); ++seed) {
    RandomGame game(seed);
    for (int turn = 0; turn < 100 && !HasFailure(); ++turn) {
      const auto [command, params] = game.next_move();
      const Document document = parse_json('{' + params + '}');
      const std::string before = game.state();
      const protocol::Reply preview =
          game.project.send({{std::string(command), protocol::Params(document.root())}, true});
      EXPECT_EQ(game.state(), before) << seed << command << params;
      EXPECT_EQ(replace_all(preview.json, R"(,"dry_run":true)", ""),
                game.play(command, params).json);
    }
  }
}

TEST(Play, RewindAndReplayReproduceTheGame) {
  for (int seed = 300; seed < 330 && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    RandomGame game(seed);
    std::map<std::int64_t, std::string> first_moments;
    for (int turn = 0; turn < 80; ++turn) {
      const auto [command, params] = game.next_move();
      game.play(command, params);
      first_moments.emplace(parse_integer(game.project.call("play.state", "{}", "/tick")).value(),
                            game.state());
    }
    first_moments.erase(0);
    for (auto moment = first_moments.rbegin(); moment != first_moments.rend(); ++moment) {
      const std::string recording = game.project.call("play.recording", "{}", "/recording");
      EXPECT_EQ(game.project.call("play.replay", fmt::format(R"({{"recording": {}}})", recording),
                                  "/difference"),
                "null");
      game.play("play.rewind", fmt::format(R"("tick": {})", moment->first));
      EXPECT_EQ(game.state(), moment->second);
    }
  }
}

TEST(Play, OneLongStepEqualsManyShortOnes) {
  for (int seed = 400; seed < 440 && !HasFailure(); ++seed) {
    RandomGame game(seed);
    for (int turn = 0; turn < 40; ++turn) {
      const auto [command, params] = game.next_move();
      game.play(command, params);
    }
    game.play("play.save", R"("name": "s")");
    game.play("play.load", R"("name": "s")", "short");
    if (game.play("play.step", R"("ticks": 250)").error) continue;
    for (int tick = 0; tick < 250; ++tick) game.play("play.step", R"("ticks": 1)", "short");
    EXPECT_EQ(game.state("short"), game.state()) << seed;
  }
}

}  // namespace
}  // namespace satchel::testing
