#include <cstdlib>

#include "base/text/number.h"
#include "tests/analysis/brute_force.h"
#include "tests/analysis/checking.h"

namespace satchel::testing {
namespace {

// SATCHEL_LEVELS asks for a longer run.
std::int64_t levels_to_try() {
  const char* asked = std::getenv("SATCHEL_LEVELS");
  return asked != nullptr ? parse_integer(asked).value() : 2000;
}

std::set<std::int64_t> lost_things(const Report& report, const ToyLevel& level) {
  std::set<std::int64_t> lost;
  for (const Finding& finding : findings_of(report, Rule::unreachable))
    lost.insert(finding.objects.begin(), finding.objects.end());
  std::erase_if(lost,
                [&](std::int64_t object) { return object >= std::ssize(level.things); });  // Doors.
  return lost;
}

std::set<std::string> lost_recipes(const Report& report) {
  std::set<std::string> lost;
  for (const Finding& finding : findings_of(report, Rule::unobtainable))
    lost.insert(finding.recipes.begin(), finding.recipes.end());
  return lost;
}

// Nothing if they agree, and every witness passes as a scenario.
std::string disagreements(const ToyLevel& level, const BruteForce& truth) {
  const Project project = level.project();
  const Report report = protocol::check_project(project, {.walkthroughs = true});
  std::string found;
  const auto compare = [&](std::string_view what, const auto& checked, const auto& real) {
    if (checked != real)
      found += fmt::format("{}: {}, not {}\n", what, ::testing::PrintToString(checked),
                           ::testing::PrintToString(real));
  };
  compare("unreachable", lost_things(report, level), truth.unreachable);
  compare("never made", lost_recipes(report), truth.never_made);
  compare("dead end", !findings_of(report, Rule::dead_end).empty(), truth.has_dead_end);
  compare("way out", !report.walkthroughs.empty(), truth.can_be_won);
  for (const Finding& finding : report.findings) {
    if (finding.rule == Rule::undecided || finding.rule == Rule::profit_loop)
      found += finding.message + '\n';
    if (finding.rule == Rule::dead_end) found += passes(finding.witness, project).message();
  }
  for (const analysis::Walkthrough& way : report.walkthroughs)
    found += passes(way.steps, project).message();
  return found;
}

TEST(CheckAgreement, WithBruteForceOnRandomLevels) {
  const std::int64_t levels = levels_to_try();
  std::int64_t won = 0;
  std::int64_t dead_ends = 0;
  std::int64_t clean = 0;
  for (std::int64_t seed = 0; seed < levels; ++seed) {
    const ToyLevel level(seed);
    const BruteForce truth(level);
    const std::string found = disagreements(level, truth);
    EXPECT_TRUE(found.empty()) << "seed " << seed << ": " << found << level.json();
    won += truth.can_be_won ? 1 : 0;
    dead_ends += truth.has_dead_end ? 1 : 0;
    clean += truth.unreachable.empty() && !truth.has_dead_end ? 1 : 0;
  }
  // Agreement would say little if the levels were all of one kind.
  for (const std::int64_t count : {won, levels - won, dead_ends, clean})
    EXPECT_GT(count, levels / 20);
  RecordProperty("outcomes",
                 fmt::format("{} won, {} with dead ends, {} clean", won, dead_ends, clean));
}

// Three goods, then gold.
using Stock = std::array<std::int64_t, 4>;

// Whether some mix of at most `most` of each of the remaining trades loses nothing and gains
// something.
bool has_loop(std::span<const Stock> trades, Stock total, std::int64_t most) {
  if (trades.empty()) return std::ranges::min(total) >= 0 && std::ranges::max(total) > 0;
  for (std::int64_t times = 0; times <= most; ++times) {
    if (has_loop(trades.subspan(1), total, most)) return true;
    std::ranges::transform(total, trades.front(), total.begin(), std::plus());
  }
  return false;
}

struct ToyEconomy {
  Driver game;
  std::vector<Stock> trades;

  explicit ToyEconomy(Dice& dice) {
    Map<std::int64_t> prices;
    for (int good = 0; good < 3; ++good) {
      const std::int64_t value = dice.between(0, 3);
      game.call("item.upsert",
                fmt::format(R"({{"value": {{"id": "g{}", "value": {}}}}})", good, value));
      if (value > 0) add(good, -1, 3, value);
      if (good == 2 || dice.one_in(2)) continue;
      add(good, 1, 3,
          -(prices[fmt::format("g{}", good)] =
                std::max<std::int64_t>(value + dice.between(-1, 6), 1)));
    }
    game.call("scene.add",
              fmt::format(R"({{"value": {{"position": [3, 0], "shop": {{"prices": {}}}}}}})",
                          encode(prices)));
    for (int recipe = 0; recipe < 2; ++recipe) {
      const auto input = static_cast<int>(dice.between(0, 2));
      const auto output = static_cast<int>(input + dice.between(1, 2)) % 3;
      const Stock& trade = add(input, -dice.between(1, 2), output, dice.between(1, 2));
      game.call(
          "recipe.upsert",
          fmt::format(
              R"({{"value": {{"id": "r{}", "inputs": {{"g{}": {}}}, "outputs": {{"g{}": {}}}}}}})",
              recipe, input, -trade.at(input), output, trade.at(output)));
    }
  }

  const Stock& add(int one, std::int64_t change, int other, std::int64_t other_change) {
    Stock& trade = trades.emplace_back();
    trade.at(one) = change;
    trade.at(other) = other_change;
    return trade;
  }
};

// A loop that is reported has been played, so only missing ones need the brute force.
TEST(CheckAgreement, OnProfitLoopsInRandomEconomies) {
  constexpr std::int64_t kEconomies = 1000;
  std::int64_t with_loops = 0;
  for (std::int64_t seed = 0; seed < kEconomies; ++seed) {
    Dice dice(seed);
    ToyEconomy economy(dice);
    const Report report = protocol::check_project(economy.game.snapshot(), {});
    const std::vector<Finding> loops = findings_of(report, Rule::profit_loop);
    ASSERT_TRUE(findings_of(report, Rule::undecided).empty()) << seed;
    ASSERT_FALSE(loops.empty() && has_loop(economy.trades, {}, 4)) << seed;
    for (const Finding& loop : loops)
      ASSERT_TRUE(passes(loop.witness, economy.game.snapshot())) << seed;
    with_loops += loops.empty() ? 0 : 1;
  }
  EXPECT_GT(with_loops, kEconomies / 10);
  EXPECT_LT(with_loops, kEconomies * 9 / 10);
}

}  // namespace
}  // namespace satchel::testing
