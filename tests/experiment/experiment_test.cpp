#include <fmt/format.h>

#include "base/text/text.h"
#include "experiment/causes.h"
#include "experiment/distribution.h"
#include "experiment/line_diff.h"
#include "tests/support.h"

namespace satchel::testing {
namespace {

experiment::Between adding_items(std::int64_t count) {
  Project after;
  for (std::int64_t item = 0; item < count; ++item)
    after.put(pack(Item{.id = fmt::format("i{:04}", item)}));
  return {Project(), after};
}

TEST(Causes, AreFoundAmongManyInFewTries) {
  const experiment::Between between = adding_items(2000);
  for (std::int64_t seed = 0; seed < 20; ++seed) {
    Dice dice(seed);
    std::set<std::size_t> guilty;
    for (std::int64_t left = dice.between(1, 3); left > 0; --left)
      guilty.insert(dice.between(0, 1999));
    std::int64_t tries = 0;
    const auto shows = [&](const experiment::Subset& subset) {
      ++tries;
      return std::ranges::includes(subset, guilty);
    };
    EXPECT_EQ(between.smallest(shows, {}), experiment::Subset(guilty.begin(), guilty.end()));
    EXPECT_LT(tries, 70);
  }
}

TEST(Causes, OneThatIsEnoughAloneBeatsTwoThatHalvingFindsFirst) {
  const auto shows = [](const experiment::Subset& subset) {
    return std::ranges::includes(subset, experiment::Subset{0, 1}) ||
           std::ranges::includes(subset, experiment::Subset{7});
  };
  EXPECT_EQ(adding_items(8).smallest(shows, {}), experiment::Subset{7});
}

TEST(Distribution, HasNearestRankPercentilesAndBinsThatCoverEveryRun) {
  experiment::Tallies tallies;
  for (int value = 1; value <= 100; ++value) tallies[value] = 2;
  const experiment::Distribution whole = experiment::Distribution::of(tallies);
  EXPECT_EQ(whole.mean, 50.5);
  EXPECT_NEAR(whole.deviation, 28.9385, 1e-4);
  for (const int percent : experiment::Distribution::kPercentiles)
    EXPECT_EQ(whole.percentile(percent), percent);
  EXPECT_EQ(encode(whole.histogram.back()), R"({"from":96,"to":100,"count":10})");

  const experiment::Distribution fractions =
      experiment::Distribution::of({{-0.5, 1}, {0.01, 2}, {0.5, 4}});
  ASSERT_EQ(fractions.histogram.size(), 20);
  EXPECT_EQ(fractions.histogram[0].count, 1);
  EXPECT_EQ(fractions.histogram[10].count, 2);
  EXPECT_EQ(fractions.histogram[19].count, 4);
}

TEST(LineDiff, LeavesTheSameLinesOnBothSides) {
  for (std::int64_t seed = 0; seed < 200; ++seed) {
    Dice dice(seed);
    const std::string_view pattern = "<a|b>\n<a|b|c>\n<a|c\nd>\n<b|d|a\nb>\n<a|d>";
    const std::array texts{dice.fill(pattern), dice.fill(pattern)};
    std::array sides{split(texts[0], "\n"), split(texts[1], "\n")};
    for (const experiment::LineChange& change : experiment::line_changes(texts[0], texts[1]))
      EXPECT_EQ(std::exchange(sides.at(change.is_added ? 1 : 0).at(change.number - 1), {}),
                change.text);
    for (auto& side : sides) std::erase(side, "");
    EXPECT_EQ(sides[0], sides[1]);
  }
  EXPECT_EQ(experiment::line_changes("a\nb\nc\nd", "x\nb\nc\ny").size(), 4);
}

}  // namespace
}  // namespace satchel::testing
