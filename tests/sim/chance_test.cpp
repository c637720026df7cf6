#include "base/text/number.h"
#include "model/records/loot_table.h"
#include "tests/support.h"

namespace satchel::testing {
namespace {

std::string item_for(const LootTable& table, std::int64_t roll) {
  const std::size_t band = band_of(table.weights(), roll);
  return band == 0 ? "nothing" : table.entries[band - 1].item.value();
}

TEST(Loot, RollsFallInTheEntriesInTheirListedOrder) {
  const LootTable table{.entries = {{"gold", 30},
                                    {"shield", 20},
                                    {"small", 4},
                                    {"medium", 3},
                                    {"large", 3},
                                    {"charm", 5},
                                    {"freeze", 25},
                                    {"burn", 5},
                                    {"magnet", 5}}};
  for (const auto& [roll, item] :
       {std::pair(29, "gold"), {30, "shield"}, {64, "charm"}, {65, "freeze"}, {95, "magnet"}}) {
    EXPECT_EQ(item_for(table, roll), item);
  }
}

TEST(Loot, TheBandOfNothingComesFirst) {
  const LootTable table{.nothing = 80, .entries = {{"gold", 8}, {"small", 3}}};
  EXPECT_EQ(item_for(table, 79), "nothing");
  EXPECT_EQ(item_for(table, 80), "gold");
}

TEST(Loot, DropsFollowTheWeights) {
  Driver project;
  project.call("item.batch", R"({"items": [{"id": "a"}, {"id": "b"}]})");
  project.call("loot.upsert", R"({"value": {"id": "t", "rolls": 10000, "nothing": 5,
                                            "entries": [{"item": "a", "weight": 3}, {"item": "b", "weight": 2, "max": 3}]}})");
  project.call("play.start");
  const Document dropped =
      parse_json(project.call("play.loot", R"({"table": "t", "position": [9, 9]})", "/dropped"));
  // Four standard deviations.
  EXPECT_NEAR(parse_double(dropped.root()["a"].text()).value(), 3000, 185);
  EXPECT_NEAR(parse_double(dropped.root()["b"].text()).value(), 4000, 355);
}

TEST(Random, AStreamDependsOnlyOnItsSeedNameAndDraws) {
  std::int64_t draws = 0;
  RandomStream stream(7, "loot", draws);
  stream.bits();
  std::int64_t resumed = draws;
  const std::uint64_t second = stream.bits();
  EXPECT_EQ(RandomStream(7, "loot", resumed).bits(), second);
  EXPECT_NE(RandomStream(8, "loot", resumed = 1).bits(), second);
  EXPECT_NE(RandomStream(7, "scatter", resumed = 1).bits(), second);
}

}  // namespace
}  // namespace satchel::testing
