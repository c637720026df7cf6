#include "tests/analysis/checking.h"

namespace satchel::testing {
namespace {

using analysis::Severity;
using Ids = std::vector<std::int64_t>;

// A corridor along the x axis, with the player at 0, and shut at -20 and 40.
class Corridor : public ::testing::Test {
 protected:
  Corridor() {
    for (const char* wall :
         {R"("position": [10, 2], "size": [62, 1])", R"("position": [10, -2], "size": [62, 1])",
          R"("position": [-20, 0], "size": [1, 4])", R"("position": [40, 0], "size": [1, 4])"})
      game.call("scene.add",
                fmt::format(R"({{"value": {{"id": {}, "solid": true, {}}}}})", next_wall_++, wall));
  }

  void item(std::string_view id, std::string_view fields = "") {
    game.call("item.upsert", fmt::format(R"({{"value": {{"id": "{}"{}{}}}}})", id,
                                         fields.empty() ? "" : ", ", fields));
  }
  // Its id is its place along the corridor, or 50 more than its distance on the left.
  void put(int x, std::string_view parts) {
    game.call("scene.add", fmt::format(R"({{"value": {{"id": {}, "position": [{}, 0], {}}}}})",
                                       x < 0 ? 50 - x : x, x, parts));
  }
  void pickup(int x, std::string_view id, std::int64_t count = 1) {
    put(x, fmt::format(R"("pickup": {{"item": "{}", "count": {}}})", id, count));
  }
  void door(int x, std::string_view key, bool consume = true) {
    put(x, fmt::format(R"("size": [1, 3], "door": {{"key": "{}", "consume": {}}})", key, consume));
  }
  void exit(int x) { put(x, R"("exit": {})"); }
  void rules(std::string_view patch) {
    game.call("rules.set", fmt::format(R"({{"patch": {}}})", patch));
  }
  void inventory(std::string_view patch) {
    game.call("inventory.set", fmt::format(R"({{"patch": {}}})", patch));
  }
  void recipe(std::string_view fields) {
    game.call("recipe.upsert", fmt::format(R"({{"value": {{{}}}}})", fields));
  }
  void script(std::string_view source) {
    game.call("script.set", fmt::format(R"({{"name": "world", "source": {}}})", encode(source)));
  }
  void vault() {
    item("key", R"("properties": {"weight": 1})");
    door(9, "key");
    exit(12);
  }

  Report check(const analysis::CheckOptions& options = {.walkthroughs = true}) {
    Report report = protocol::check_project(game.snapshot(), options);
    for (const Finding& finding : report.findings) {
      if (finding.rule == Rule::dead_end || finding.rule == Rule::profit_loop) {
        EXPECT_TRUE(passes(finding.witness, game.snapshot()));
      }
    }
    for (const analysis::Walkthrough& way : report.walkthroughs)
      EXPECT_TRUE(passes(way.steps, game.snapshot()));
    return report;
  }

  // Each finding as "rule: message", one a line.
  std::string found() {
    std::string lines;
    for (const Finding& finding : check().findings)
      lines += fmt::format("{}: {}\n", name_of(finding.rule), finding.message);
    return lines;
  }

  Driver game;

 private:
  int next_wall_ = 100;
};

TEST_F(Corridor, AKeyThatIsTooHeavyIsBlamedForAllBehindItsDoor) {
  vault();
  pickup(3, "key");
  inventory(R"({"limit": {"property": "weight", "max": 20}})");
  EXPECT_EQ(found(), "");
  item("key", R"("properties": {"weight": 40})");
  EXPECT_EQ(found(),
            "unreachable: key weighs 40 and the limit is 20, so it cannot be carried, so door 9 "
            "and the exit cannot be reached\n");
  EXPECT_EQ(check().findings.front().objects, (Ids{3, 9, 12}));
}

TEST_F(Corridor, BlameGoesBackThroughKeysBehindOtherDoors) {
  vault();
  item("pin");
  door(-5, "pin");
  pickup(-8, "key");
  EXPECT_TRUE(contains(found(),
                       "unreachable: nothing gives pin, so door 9, door 55, the exit and pickup 58 "
                       "cannot be reached\n"));
  pickup(15, "pin");
  EXPECT_TRUE(contains(
      found(), "unreachable: the player cannot get key without already having it, so door 9, "));
}

TEST_F(Corridor, AKeyThatOnlyAnUnmappedEntityBehindItsDoorMightGiveHasNoSource) {
  item("key");
  put(6, R"("door": {"key": "key"}, "exit": {"to": "below"})");
  put(9, R"("scene": "below", "unmapped": "Lever")");
  EXPECT_TRUE(contains(found(), "unreachable: nothing gives key, so "));
}

TEST_F(Corridor, NamingAnObjectChangesItsMessagesButNotTheirIdsOrWitnesses) {
  vault();
  pickup(3, "key");
  door(-5, "key");
  const Finding unnamed = check().findings.front();
  game.call("scene.update", R"({"id": 55, "patch": {"name": "closet"}})");
  game.call("scene.update", R"({"id": 9, "patch": {"name": "vault"}})");
  const Finding named = check().findings.front();
  EXPECT_EQ(named.message, R"(after opening door "closet" with key, no exit can be reached: )"
                           R"(door "vault" needs key)");
  EXPECT_EQ(named.id, unnamed.id);
  EXPECT_EQ(encode(named.witness), encode(unnamed.witness));
}

TEST_F(Corridor, ANameThatDoesNotTellAnObjectApartIsNotUsedAlone) {
  item("key");
  put(9, R"("name": "door", "size": [1, 3], "door": {"key": "key"})");
  put(12, R"("name": "chest", "container": {})");
  put(15, R"("name": "chest", "container": {})");
  EXPECT_TRUE(contains(found(), R"(so door 9, container "chest" at [12, 0] and container "chest" )"
                                "at [15, 0] cannot be reached"));
}

TEST_F(Corridor, TheSceneIsLeftOutWhenOnlyOneHasObjects) {
  Driver level;
  level.call("item.upsert", R"({"value": {"id": "key"}})");
  level.call("scene.add", R"({"value": {"scene": "crypt", "spawn": true}})");
  level.call("scene.add", R"({"value": {"scene": "crypt", "name": "gate", "position": [5, 0],
      "door": {"key": "key"}, "exit": {}}})");
  EXPECT_EQ(protocol::check_project(level.snapshot(), {}).findings.front().message,
            R"(nothing gives key, so exit "gate" cannot be reached)");
}

TEST_F(Corridor, ACursedKeyStillOpensItsDoor) {
  vault();
  put(3, R"("pickup": {"item": "key", "state": {"cursed": true}})");
  EXPECT_EQ(found(), "");
  EXPECT_EQ(check().walkthroughs.size(), 1);
}

// The model knows nothing of curses, so it is the replay that must notice.
TEST_F(Corridor, ACursedIngredientIsNoProofOfAWayOut) {
  vault();
  item("ore");
  recipe(R"("id": "forge", "inputs": {"ore": 1}, "outputs": {"key": 1})");
  put(3, R"("pickup": {"item": "ore", "state": {"cursed": true}})");
  EXPECT_TRUE(contains(found(), "undecided: there seems to be a way to exit 12, but when it is"));
  EXPECT_TRUE(contains(found(), "neither worn nor cursed"));
  EXPECT_TRUE(check().walkthroughs.empty());
  game.call("scene.update", R"({"id": 3, "patch": {"pickup": {"state": {"cursed": false}}}})");
  EXPECT_EQ(found(), "");
}

TEST_F(Corridor, AFullBagIsNoDeadEndBecauseThingsCanBeSetDown) {
  vault();
  item("rock");
  inventory(R"({"capacity": 1, "start": {"rock": 1}})");
  pickup(3, "key");
  EXPECT_EQ(found(), "");
  EXPECT_TRUE(contains(encode(check().walkthroughs), "play.drop"));
}

TEST_F(Corridor, OneKeyForTwoDoorsIsADeadEndUnlessAnotherLiesBehindTheWrongOne) {
  vault();
  pickup(3, "key");
  door(-5, "key");
  EXPECT_EQ(found(),
            "dead_end: after opening door 55 with key, no exit can be reached: door 9 needs key\n");
  EXPECT_EQ(check().findings.front().witness.back().error, ErrorCode::blocked);
  pickup(-8, "key");
  EXPECT_EQ(found(), "");
}

TEST_F(Corridor, ADoorThatKeepsItsKeyCanBeLostToOneThatTakesIt) {
  item("key");
  pickup(3, "key");
  door(9, "key", false);
  exit(12);
  door(-5, "key");
  EXPECT_TRUE(contains(found(), "dead_end: after opening door 55"));
}

TEST_F(Corridor, ShoppingIsADeadEndOnlyIfSellingBackDoesNotCoverTheKey) {
  vault();
  rules(R"({"player": {"balances": {"gold": 1000000}}})");
  Map<std::int64_t> prices{{"key", 400'000}};
  for (std::int64_t good = 1; good <= 30; ++good) {
    item(fmt::format("good{}", good), fmt::format(R"("stack": 1000000, "value": {})", 7 * good));
    prices[fmt::format("good{}", good)] = 14 * good;
  }
  put(3, fmt::format(R"("shop": {{"prices": {}}})", encode(prices)));
  EXPECT_EQ(found(), "");
  game.call("scene.update", R"({"id": 3, "patch": {"shop": {"prices": {"key": 600000}}}})");
  EXPECT_TRUE(contains(found(), "dead_end: after buying "));
}

TEST_F(Corridor, AKeyCanBeMadeFromWhatIsBoughtWithWhatIsSold) {
  vault();
  item("gem", R"("value": 30)");
  item("ore");
  item("seed", R"("scrap": {"energy": 2})");
  pickup(2, "gem");
  pickup(4, "seed", 2);
  put(6, R"("shop": {"prices": {"ore": 10}})");
  recipe(R"("id": "forge", "inputs": {"ore": 3}, "energy": 4, "outputs": {"key": 1})");
  EXPECT_EQ(found(), "");
  item("ore", R"("stack": 2)");
  EXPECT_TRUE(contains(
      found(),
      "unobtainable: recipe forge can never be made: its inputs do not fit in a bag together"));
  EXPECT_EQ(check().errors, 1);
}

TEST_F(Corridor, AMagnetReachesThroughWallsAsFarAsItsRadiusAndItsTimeAllow) {
  game.call("item.upsert", R"({"preset": "gold"})");
  put(9, R"("size": [1, 3], "solid": true)");
  pickup(11, "gold");
  EXPECT_EQ(found(), "unreachable: walls block every path, so pickup 11 cannot be reached\n");
  item("lure", R"("consumed": true, "buff": {"seconds": 1, "magnet": {"radius": 3}})");
  pickup(3, "lure");
  EXPECT_EQ(found(), "");
  item("lure", R"("buff": {"magnet": {"speed": 1}})");
  EXPECT_TRUE(contains(found(), "undecided: "));
  item("lure", R"("buff": {"magnet": {"radius": 2.9}})");
  EXPECT_TRUE(contains(found(), "unreachable: "));
}

TEST_F(Corridor, APickupThatComesBackOpensAnyNumberOfDoors) {
  vault();
  door(6, "key");
  pickup(3, "key");
  EXPECT_TRUE(contains(found(), "unreachable: there is too little of key"));
  item("key", R"("respawn_class": "ammo")");
  rules(R"({"respawn": {"mode": "timed", "seconds": {"ammo": 5}, "first": {"ammo": 2}}})");
  EXPECT_EQ(found(), "");
}

TEST_F(Corridor, LeavingASceneForGoodWithoutItsKeyIsADeadEnd) {
  item("key");
  pickup(3, "key");
  put(6, R"("exit": {"to": "below"})");
  put(9, R"("scene": "below", "door": {"key": "key"}, "exit": {})");
  EXPECT_EQ(found(),
            "dead_end: after taking exit 6 in scene \"main\", no exit can be reached: exit 9 "
            "in scene \"below\" needs key\n");
  put(-3, R"("scene": "below", "exit": {"to": "main"})");
  EXPECT_EQ(found(), "");
}

TEST_F(Corridor, ScenesThatNoExitLeadsToAreUnreachableUnlessAGameCanBeginThere) {
  put(6, R"("exit": {"to": "nowhere"})");
  put(9, R"("scene": "attic", "container": {})");
  EXPECT_EQ(found(),
            "unreachable: no exit leads to scene \"attic\", so container 9 in scene \"attic\" "
            "cannot be reached\n"
            "unreachable: no object is in scene \"nowhere\", so an exit to it cannot be taken "
            "(exit 6 in scene \"main\")\n");
  put(1, R"("scene": "attic", "spawn": true)");
  EXPECT_TRUE(contains(found(), "undecided: no exit leads from scene \"main\" to scene \"attic\""));
  EXPECT_TRUE(check({.scene = "attic"}).findings.empty());
}

TEST_F(Corridor, LootCountsOnlyWhereItIsSureToDrop) {
  vault();
  game.call("loot.upsert", R"({"value": {"id": "boss", "entries": [{"item": "key"}]}})");
  put(5, R"("size": [1, 3], "solid": true, "health": 10, "loot": "boss")");
  EXPECT_EQ(found(), "");
  game.call("loot.upsert", R"({"value": {"id": "boss", "nothing": 1}})");
  EXPECT_EQ(found(),
            "undecided: nothing gives key, so door 9 and the exit cannot be reached, unless object "
            "5 happens to drop key\n");
}

TEST_F(Corridor, AScriptLeavesInDoubtOnlyWhatItCanTouch) {
  vault();
  item("herb");
  script(
      "-- give_item('key')\nfunction on_interact() print[[give_item('key')]] give_item('herb') "
      "end");
  EXPECT_TRUE(contains(found(), "unreachable: nothing gives key"));
  for (const char* gift :
       {"give_item('key')", "give_to('player', \"key\", 2)", "give_item(state.prize)",
        "pcall(give_item, 'key')", "_G['give' .. '_item']('key')"}) {
    script(fmt::format("function on_interact() {} end", gift));
    EXPECT_TRUE(contains(found(), "cannot be reached, unless script world gives key")) << gift;
    EXPECT_EQ(check().errors, 0);
  }
}

TEST_F(Corridor, AScriptThatMayTakeTheKeyIsNoProofOfAWayOut) {
  vault();
  pickup(3, "key");
  script("function on_item(id, count) if count > 0 then take_item('key') end end");
  EXPECT_TRUE(contains(found(), "undecided: script world may take away key"));
  EXPECT_TRUE(check().walkthroughs.empty());
}

TEST_F(Corridor, AKeyThatAScriptGivesAtTheStartCountsUnlessItTakesLuck) {
  vault();
  script("function start() give_item('key') end");
  EXPECT_EQ(found(), "");
  script("function start() if math.random(1000) > 1 then give_item('key') end end");
  EXPECT_TRUE(contains(
      found(), "undecided: what script world gives as the game begins may depend on chance"));
}

TEST_F(Corridor, APileThatCanBeWastedIsNoProofOfAWayOut) {
  vault();
  door(6, "key");
  pickup(3, "key", 2);
  rules(R"({"pickup": {"overflow": "waste"}})");
  EXPECT_EQ(found(), "");
  inventory(R"({"limit": {"property": "weight", "max": 2}})");
  EXPECT_TRUE(
      contains(found(), "undecided: the player needs key to make progress, and wastes some"));
  inventory(R"({"limit": {"max": 1}})");
  EXPECT_TRUE(contains(found(), "unreachable: there is too little of key"));
}

TEST_F(Corridor, WhatCannotAllBeCarriedThroughAOneWayExitIsNotPassed) {
  item("key", R"("properties": {"weight": 15})");
  inventory(R"({"limit": {"property": "weight", "max": 20}})");
  pickup(3, "key", 2);
  put(6, R"("exit": {"to": "below"})");
  put(9, R"("scene": "below", "door": {"key": "key", "consume": true}, "exit": {"to": "last"})");
  put(12, R"("scene": "last", "door": {"key": "key", "consume": true}, "exit": {})");
  EXPECT_TRUE(
      contains(found(), "when it is played, the bag cannot hold all that is needed at once"));
}

TEST_F(Corridor, AnUnmappedEntityIsNoProofEitherWay) {
  vault();
  put(5, R"("unmapped": "Lever")");
  EXPECT_TRUE(
      contains(found(), "cannot be reached, unless an unmapped entity (Lever) makes a way"));
  EXPECT_EQ(check().errors, 0);
  pickup(3, "key");
  EXPECT_EQ(found(), "undecided: 1 object of the unmapped type Lever may open or bar a way\n");
}

TEST_F(Corridor, AWayOutThatDoesNotPlayIsNotPassed) {
  put(5, R"("exit": {}, "npc": {})");
  EXPECT_TRUE(
      contains(found(), "undecided: there seems to be a way to exit 5, but when it is played"));
}

TEST_F(Corridor, ProfitLoopsGoThroughShopsRecipesAndScrap) {
  item("seed", R"("value": 1)");
  item("tonic", R"("value": 9, "scrap": {"energy": 2})");
  put(3, R"("shop": {"prices": {"seed": 2}})");
  rules(R"({"player": {"balances": {"gold": 4, "energy": 1}}})");
  recipe(R"("id": "brew", "inputs": {"seed": 2}, "energy": 1, "outputs": {"tonic": 1})");
  EXPECT_TRUE(contains(found(), "profit_loop: buying 4 of seed at shop 3, crafting brew"));
  item("tonic", R"("value": 8)");
  EXPECT_EQ(found(), "");
}

TEST_F(Corridor, AShopThatCannotBeReachedIsInNoLoop) {
  item("gem", R"("value": 10)");
  put(12, R"("shop": {"prices": {"gem": 9}})");
  EXPECT_EQ(found(),
            "profit_loop: buying gem at shop 12 and selling gem makes 1 gold from nothing, each "
            "time round\n");
  put(9, R"("size": [1, 3], "solid": true)");
  EXPECT_EQ(found(), "");
}

TEST_F(Corridor, ALoopMayNeedADiscountOrKnowledge) {
  game.call("rules.set", R"({"profile": "roguelike"})");
  item("elixir", R"("value": 200, "disguise": "potion")");
  put(3, R"("shop": {"prices": {"elixir": 150}})");
  EXPECT_TRUE(contains(found(), "selling elixir makes 50 gold from nothing"));
}

TEST_F(Corridor, ALimitOnAPropertyThatNoItemHasIsAWarning) {
  item("rock", R"("properties": {"weight": 3})");
  inventory(R"({"start": {"rock": 1}, "limit": {"property": "wieght", "max": 20}})");
  EXPECT_EQ(found(),
            "unused_limit: the inventory limit sums \"wieght\", which no item has; did you mean "
            "\"weight\"?\n");
  inventory(R"({"limit": {"property": "weight", "max": 2}})");
  EXPECT_TRUE(contains(found(), "unreachable: no game can begin: the starting items do not fit"));
}

TEST_F(Corridor, AWaiverCoversItsFindingAndNoOther) {
  vault();
  pickup(3, "key");
  door(-5, "key");
  const std::string id = check().findings.front().id;
  game.call(
      "waiver.upsert",
      fmt::format(R"({{"value": {{"id": "{}", "rule": "dead_end", "reason": "a trap"}}}})", id));
  EXPECT_EQ(found(), "");
  EXPECT_EQ(check().waived.front().reason, "a trap");
  put(6, R"("door": {"key": "key", "consume": true}, "container": {})");
  EXPECT_TRUE(contains(found(), "dead_end: after opening container 6"));
  game.call(
      "waiver.upsert",
      R"({"value": {"id": "chests", "rule": "dead_end", "objects": [6, 7], "reason": "a trap"}})");
  EXPECT_EQ(found(), "");
  game.call("scene.remove", R"({"id": 55})");
  EXPECT_EQ(check().unused_waivers, std::vector{id});
}

// No fifteen of the thirty chests hold enough, but it takes trying them all to see that.
TEST_F(Corridor, ASearchThatRunsOutOfBudgetIsAnErrorThatNoBroadWaiverHides) {
  item("key");
  item("shard");
  pickup(-3, "key", 15);
  for (int x = 2; x < 32; ++x)
    put(x,
        R"("size": [0.1, 0.1], "door": {"key": "key", "consume": true}, "container": {"items": {"shard": 1}})");
  item("crown");
  recipe(R"("id": "crown", "inputs": {"shard": 16}, "outputs": {"crown": 1})");
  game.call("waiver.upsert",
            R"({"value": {"id": "all", "rule": "undecided", "reason": "we know"}})");
  const Report report = check({.budget = 1});
  ASSERT_GT(report.errors, 0);
  EXPECT_EQ(report.findings.front().rule, Rule::undecided);
  EXPECT_TRUE(contains(report.findings.front().message, "used up its budget"));
}

TEST_F(Corridor, SavesAreCheckedAgainstTheContentAsItIsNow) {
  vault();
  item("ore");
  item("relic");
  pickup(3, "key");
  const auto save_with = [&](std::string_view id) {
    game.call("play.start");
    game.call("play.give", fmt::format(R"({{"item": "{}", "count": 18}})", id));
    game.call("play.save", fmt::format(R"({{"name": "{}"}})", id));
  };
  save_with("ore");
  save_with("relic");
  game.call("play.start");
  game.call("play.goto", R"({"object": 3})");
  game.call("play.interact");
  game.call("play.take", R"({"item": "key"})");
  game.call("play.save", R"({"name": "keyless"})");
  EXPECT_EQ(game.call("save.check", "{}", "/errors"), "1");

  item("ore", R"("stack": 10)");
  game.call("item.remove", R"({"id": "relic"})");
  const auto report = game.result_of<Report>({{"save.check"}});
  ASSERT_EQ(report.findings.size(), 3);
  EXPECT_EQ(report.findings[0].message, "save \"keyless\" has no way to an exit");
  EXPECT_TRUE(contains(report.findings[1].message, "save \"relic\" does not load"));
  EXPECT_TRUE(contains(report.findings[2].message, "save \"ore\" no longer fits"));
  EXPECT_EQ(report.findings[2].severity, Severity::warning);
}

}  // namespace
}  // namespace satchel::testing
