#include <fmt/format.h>

#include "base/text/number.h"
#include "conformance/generator.h"
#include "conformance/reproduction.h"
#include "conformance/shrinker.h"
#include "scenario/runner.h"
#include "tests/support.h"

namespace satchel::testing {
namespace {

using namespace conformance;

std::string differences(const std::vector<std::string>& keys, const std::string& ours,
                        const std::string& theirs) {
  const Abilities abilities({.state = keys});
  const auto extract = [&](const std::string& json) {
    return abilities.state().extract(parse_json(json).root());
  };
  std::string text;
  for (const Divergence& found : divergences(extract(ours), extract(theirs)))
    text += fmt::format("{} {} {};", found.dotted_path(), found.satchel.json, found.adapter.json);
  return text;
}

TEST(Comparison, SpellingIsNoDifference) {
  EXPECT_EQ(
      differences({"player.items", "player.totals", "player.equipped", "bags", "ground"},
                  R"({"player": {"items": {"a": 1, "b": 2}, "totals": {"weight": 0.3},
                            "equipped": {}, "health": 100}, "bags": {}, "ground": {}})",
                  R"({"player": {"items": {"b": 2.0, "c": 0, "a": 1}, "equipped": {"head": null},
                            "totals": {"weight": 0.30000000000000004}}, "bags": {"chest": {"a": 0}},
                            "ground": [], "extra": 1})"),
      "");
}

TEST(Comparison, BothSidesAreSearchedAndWholeNumbersAreExact) {
  EXPECT_EQ(
      differences({"ground", "bags"}, R"({"ground": {"a": 9007199254740993, "b": 1}, "bags": {}})",
                  R"({"ground": {"a": 9007199254740992}, "bags": {"chest": {"c": 2}}})"),
      "bags.chest.c 0 2;ground.a 9007199254740993 9007199254740992;ground.b 1 0;");
}

TEST(Comparison, AKeyThatWasPromisedMustBeThere) {
  EXPECT_EQ(differences({"player.items"}, R"({"player": {"items": {}}})", R"({"player": {}})"),
            "player.items {} null;");
}

TEST(Comparison, KeysPassThroughLists) {
  const std::string ours = R"({"player": {"entries": [{"entry": 4, "item": "a", "count": 2}]}})";
  EXPECT_EQ(
      differences({"player.entries.count"}, ours, R"({"player": {"entries": [{"count": 2}]}})"),
      "");
  EXPECT_EQ(differences({"player.entries.count"}, ours, R"({"player": {"entries": []}})"),
            R"(player.entries [{"count":2}] [];)");
  EXPECT_TRUE(contains(error_of([] { differences({"player.entries.cuont"}, "{}", "{}"); }).message,
                       R"(did you mean "count")"));
}

Project project_of(std::string_view inventory, std::int64_t items, std::string_view profile) {
  Driver driver;
  driver.call("rules.set", fmt::format(R"({{"profile": "{}"}})", profile));
  driver.call("inventory.set", fmt::format(R"({{"patch": {}}})", inventory));
  for (std::int64_t index = 0; index < items; ++index) {
    driver.call(
        "item.upsert",
        fmt::format(
            R"({{"value": {{"id": "i{}", "stack": {}, "properties": {{"weight": 0.{}}}}}}})", index,
            3 + index * 7 % 40, 1 + index * 3 % 9));
  }
  return driver.snapshot();
}

const Abilities& bag_keeper() {
  static const Abilities abilities(
      {{"play.give", "play.take", "play.transfer", "play.buy", "play.balance", "adapter.project"},
       {"player.items"}});
  return abilities;
}

Trial generated(const TestProject& bench, std::int64_t seed, Edges& edges) {
  std::int64_t draws = 0;
  ReferenceGame game(bench.project, bag_keeper());
  generate_sequence(game, bench, {seed, "test", draws}, 20, edges);
  return game.trial();
}

TEST(Generator, ReachesEveryEdgeUnderEitherWayOfStacking) {
  for (const std::string_view profile : {"adventure", "arcade"}) {
    const Project project =
        project_of(R"({"capacity": 6, "limit": {"property": "weight", "max": 13.7}})", 12, profile);
    const TestProject bench = TestProjects(project, bag_keeper()).for_round(0);
    Edges edges;
    for (std::int64_t seed = 0; seed < 100; ++seed) generated(bench, seed, edges);
    const Document counts = parse_json(encode(edges));
    for (const Value count : counts.root())
      EXPECT_GE(*parse_integer(count.text()), 5) << profile << " " << count.key();
  }
}

TEST(TestProjects, ALargeTableIsDealtInFull) {
  const TestProjects benches(project_of("{}", 250, "adventure"), bag_keeper());
  std::set<std::string> dealt;
  for (std::size_t round = 0; round < 3; ++round) {
    const TestProject bench = benches.for_round(round);
    EXPECT_EQ(bench.project.count(kItems), 100);
    dealt.insert(bench.items.begin(), bench.items.end());
  }
  EXPECT_EQ(dealt.size(), 250);
}

// Stands for an adapter that goes wrong as soon as the last slot is taken.
std::optional<Trial> up_to_the_last_slot(const Trial& trial) {
  ReferenceGame game(trial.project, bag_keeper());
  for (const TrialStep& step : trial.steps) {
    game.play(step);
    if (Headroom::of(game.world()).slots == 0) return game.trial();
  }
  return std::nullopt;
}

TEST(Shrinker, ABagOfManySlotsIsCutDownOnlyIfTheAdapterTakesProjects) {
  const TestProject bench =
      TestProjects(project_of(R"({"capacity": 12})", 30, "adventure"), bag_keeper()).for_round(0);
  std::optional<Trial> failing;
  Edges edges;
  for (std::int64_t seed = 0; !failing; ++seed)
    failing = up_to_the_last_slot(generated(bench, seed, edges));

  const Trial as_it_is = shrink(*failing, up_to_the_last_slot, false);
  EXPECT_EQ(as_it_is.steps.size(), 12);
  EXPECT_EQ(as_it_is.project.hash(), bench.project.hash());

  const Trial cut_down = shrink(*failing, up_to_the_last_slot, true);
  ASSERT_EQ(cut_down.steps.size(), 1);
  EXPECT_EQ(cut_down.steps[0].params.count, 1);
  EXPECT_EQ(cut_down.project.count(kItems), 1);
}

TEST(Reproduction, SatchelPassesEveryScenarioThatIsWritten) {
  const TestProject bench =
      TestProjects(project_of(R"({"capacity": 3})", 5, "arcade"), bag_keeper()).for_round(0);
  // None of these can go into an `expect`.
  const std::vector<Divergence> divergences{{{"bags", "unheard of", "i0"}, {"0"}, {"1"}},
                                            {{"error"}, {"null"}, {"true"}},
                                            {{"player", "items", "no such: id"}, {"0"}, {"1"}}};
  Edges edges;
  for (std::int64_t seed = 0; seed < 20; ++seed) {
    const std::string text =
        scenario::write_scenario(scenario_of(generated(bench, seed, edges), divergences));
    const auto failure =
        scenario::run_scenario(scenario::Scenario::read("found.yaml", text), bench.project);
    EXPECT_FALSE(failure) << text << failure->message;
  }
}

}  // namespace
}  // namespace satchel::testing
