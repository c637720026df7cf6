#include "scenario/runner.h"

#include <fmt/format.h>

#include "scenario/update.h"
#include "tests/support.h"

namespace satchel::testing {
namespace {

// Four lines, so a test's own steps start on line 5.
constexpr std::string_view kOpening = R"(steps:
  - item.upsert: {value: {id: herb, name: Herb, consumed: true, heal: 5}}
  - scene.add: {value: {id: 1, pickup: {item: herb, count: 2}}}
  - play.start: {}
)";

std::optional<scenario::Failure> run(std::string_view steps) {
  try {
    return scenario::run_scenario(
        scenario::Scenario::read("s.yaml", std::string(kOpening).append(steps)), Project());
  } catch (const Error& error) {
    return scenario::Failure::of(error);
  }
}

std::optional<std::string> updated(std::string_view steps) {
  const auto result = scenario::update_scenario(
      scenario::Scenario::read("s.yaml", std::string(kOpening).append(steps)), Project());
  return result ? std::optional(result->text.substr(kOpening.size())) : std::nullopt;
}

TEST(Scenario, ChecksThatHoldPass) {
  for (const char* step :
       {"expect: {player: {items: {herb: 0}, balances: {gold: 0}, equipped: {head: null}, "
        "statuses: {wet: 0}}}",
        "expect: {player: {health: {'>=': 100, '<': 101, '!=': 5}, position: [0.0000001, 0, 0]}}",
        "play.interact: {}\n    events: [itemPickup, {type: collisionEnd, object: 1}]\n    "
        "no_events: [goldChanged]",
        "play.use: {item: herb}\n    error: not_owned",
        "play.give: {item: herb}\n    result: {added: 1}"}) {
    const auto failure = run(fmt::format("  - {}\n", step));
    EXPECT_FALSE(failure) << step << ": " << failure->message;
  }
}

TEST(Scenario, AFailureShowsTheLineBothValuesAndTheLastEvents) {
  const scenario::Failure failure =
      run("  - play.interact: {}\n  - expect:\n      tick: 0\n      player:\n  "
          "      items: {herb: 3}\n")
          .value();
  EXPECT_EQ(failure.line, 9);
  const std::string details = fmt::format("{}", fmt::join(failure.details(), "\n"));
  EXPECT_TRUE(
      contains(details, "player.items.herb (line 9)\n  expected  3\n  actual    2\nlast events"));
  EXPECT_TRUE(contains(details, "tick 0  itemPickup  actor=player object=1 item=herb count=2"));
}

TEST(Scenario, ChecksThatDoNotHoldFail) {
  for (const char* step :
       {"expect: {player: {health: {'>': 100}}}", "expect: {player: {position: [0, 0]}}",
        "expect: {player: {position: [0.00001, 0, 0]}}", "expect: {player: {prompt: null}}",
        "expect: {player: {health: null}}", "expect: {ground: {herb: 0}}",
        "play.interact: {}\n    events: [collisionEnd, itemPickup]",
        "play.interact: {}\n    no_events: [{type: itemPickup, item: herb}]",
        "play.interact: {}\n    error: bag_full", "play.use: {item: herb}\n    error: no_effect",
        "play.use: {item: herb}\n  - expect: {tick: 0}"}) {
    EXPECT_TRUE(run(fmt::format("  - {}\n", step))) << step;
  }
}

TEST(Scenario, ACheckThatCannotFailIsAnError) {
  for (const auto& [step, cause] :
       {std::pair("play.step: {}", "checks nothing"),
        {"expect: {}", "empty map"},
        {"expect: {player: {items: {}}}", "empty map"},
        {"expect: {player: {helth: 100}}", R"(did you mean "health")"},
        {"expect: {player: {items: {hreb: 0}}}", R"(no item "hreb"; did you mean "herb")"},
        {"expect: {player: {balances: {glod: 0}}}", "no currency"},
        {"expect: {player: {equipped: {haed: null}}}", "no slot"},
        {"expect: {player: {statuses: {burnt: 0}}}", "has only burning"},
        {"expect: {player: {totals: {weight: 0}}}", "not as expected"},
        {"expect: {objects: {'2': null}}", "not as expected"},
        {"expect: {bags: {chest: {herb: 0}}}", "not as expected"},
        {"play.step: {}\n    reslut: {tick: 1}", R"(did you mean "result")"},
        {"play.step: {}\n    events: []", "at least one event"},
        {"play.step: {}\n    no_events: [itemPikup]", R"(did you mean "itemPickup")"},
        {"play.step: {}\n    no_events: [{type: itemPickup, item: hreb}]", "cannot fail"},
        {"play.step: {}\n    no_events: [{object: 99}]", "no object 99"},
        {"play.step: {}\n    no_events: [{count: two}]", "can never be"},
        {"play.step: {}\n    no_events: [{type: damaged, amount: 5}]", "damaged has no amount"},
        {"play.step: {}\n    no_events: [{type: statusStarted, name: burnt}]", "is burning, wet"},
        {"play.step: {events: false}\n    no_events: [itemPickup]", "none to check"},
        {"play.step: {}\n    error: no_efect", R"(did you mean "no_effect")"},
        {"play.step: {}\n    expect: {tick: 1}", "one command or one expect"}}) {
    EXPECT_TRUE(
        contains(run(fmt::format("  - {}\n", step)).value_or(scenario::Failure()).message, cause))
        << step;
  }
}

TEST(Scenario, IncludesRunInPlaceAndCannotLoop) {
  const Scratch scratch;
  scratch.write("wait.yaml", "steps:\n  - play.step: {ticks: 2}\n");
  scratch.write("start.yaml", "steps: [play.start]\n");
  const scenario::Scenario scenario = scenario::Scenario::read(
      scratch / "s.yaml",
      "include: [start.yaml]\nsteps:\n  - include: wait.yaml\n  - include: "
      "wait.yaml\n  - expect: {tick: 4}\n");
  EXPECT_FALSE(scenario::run_scenario(scenario, Project()));
  const fs::path loop = scratch.write("loop.yaml", "include: [loop.yaml]\n");
  EXPECT_TRUE(contains(error_of([&] { scenario::Scenario::read(loop, read_file(loop)); }).message,
                       "includes itself"));
}

TEST(Scenario, UpdateRewritesLiteralsAndKeepsEverythingElse) {
  EXPECT_EQ(updated(R"(  - expect: {player: {prompt: "Take it", quick_slots: [a, b]}}  # né à côté
  - play.move: {to: [1, 0], ticks: 1}
    result:
      arrived: true   # soon
  - expect:
      player:
        position:
        - 1
        - 0
        health: {">": 1}
        items: {herb: 7}
)"),
            R"(  - expect: {player: {prompt: Pick up Herb, quick_slots: []}}  # né à côté
  - play.move: {to: [1, 0], ticks: 1}
    result:
      arrived: false   # soon
  - expect:
      player:
        position:
          [0.05, 0, 0]
        health: {">": 1}
        items: {herb: 0}
)");
}

TEST(Scenario, UpdateLeavesWhatNeedsAPerson) {
  for (const char* step :
       {"expect: {player: {health: {'<': 1}}}", "play.use: {item: herb}\n  - expect: {tick: 1}",
        "play.step: {}\n    events: [itemPickup]",
        "expect: {tick: 5, player: {items: {hreb: 1}}}"}) {
    EXPECT_FALSE(updated(fmt::format("  - {}\n", step))) << step;
  }
}

}  // namespace
}  // namespace satchel::testing
