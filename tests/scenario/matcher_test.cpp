#include "scenario/matcher.h"

#include "base/json/json.h"
#include "protocol/views/state_view.h"
#include "tests/support.h"

namespace satchel::testing {
namespace {

TEST(Matcher, SuggestsWhereInTheStateAMisplacedKeyBelongs) {
  Driver driver;
  driver.call("item.upsert", R"({"preset": "gold"})");
  driver.call("item.upsert", R"({"preset": "gem"})");
  const Project project = driver.snapshot();
  const auto fault_in = [&](const std::string& pattern) {
    const Document expected = parse_json(pattern);
    return scenario::Matcher(project)
        .inspect(expected.root(), type_of<protocol::StateView>())
        .at(0)
        .fault;
  };
  EXPECT_EQ(fault_in(R"({"player": {"gold": 5}})"),
            R"("player" has no field "gold"; did you mean player.balances.gold?)");
  EXPECT_TRUE(contains(fault_in(R"({"player": {"gem": 5}})"), "mean player.items.gem?"));
  EXPECT_TRUE(contains(fault_in(R"({"player": {"scene": "main"}})"), "mean scene?"));
  EXPECT_TRUE(contains(fault_in(R"({"position": [0, 0]})"), "mean player.position?"));
  EXPECT_TRUE(contains(fault_in(R"({"player": {"helth": 5}})"), R"(mean "health"?)"));
  EXPECT_EQ(fault_in(R"({"zzz": 5})"), R"(the check has no field "zzz")");
}

}  // namespace
}  // namespace satchel::testing
