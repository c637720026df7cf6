#include "scenario/writer.h"

#include "base/json/json.h"
#include "scenario/scenario.h"
#include "tests/support.h"

namespace satchel::testing {
namespace {

TEST(ScenarioWriter, AnyTextAndNumberComesBackAsItWas) {
  for (const std::string text :
       {"herb", "007", "true", "Null", "a: b #c", "- [x], {y}", " padded ", "it's \"so\"\\",
        "two\nlines\t", "é剣\u0085\u2028\x7f", "*alias", ""}) {
    const std::string params = R"({"item":)" + encode(text) + R"(,"to":[0.30000000000000004,-7]})";
    const scenario::Scenario scenario = scenario::Scenario::read(
        "s.yaml",
        scenario::write_scenario(
            {.name = text, .steps = {{"play.throw", params, {}, {}, ErrorCode::blocked, text}}}));
    EXPECT_EQ(scenario.name, text);
    ASSERT_EQ(scenario.steps.size(), 1);
    EXPECT_EQ(to_json(scenario.steps.front().params), to_json(parse_json(params).root()));
    EXPECT_EQ(scenario.steps.front().error, ErrorCode::blocked);
  }
}

}  // namespace
}  // namespace satchel::testing
