#include <fmt/format.h>

#include "base/text/text.h"
#include "tests/support.h"

namespace satchel::testing {
namespace {

// The player has gems, and stands at a chest. There is also a bag named "stash", and a cellar.
class PlayNames : public ::testing::Test {
 protected:
  PlayNames() {
    project_.call("item.upsert", R"({"preset": "gem"})");
    project_.call("scene.batch", R"({"objects": [{"id": 7, "name": "chest", "container": {}},
        {"id": 8, "name": "trader", "position": [9, 9], "npc": {}}, {"id": 9, "scene": "cellar"}]})");
    project_.call("play.start");
    project_.call("play.give", R"({"item": "gem", "count": 20})");
    project_.call("play.give", R"({"item": "gem", "bag": "stash"})");
  }

  static std::string transfer_to(std::string_view bag, bool create = false) {
    return fmt::format(R"({{"item": "gem", "from": "player", "to": "{}", "create": {}}})", bag,
                       create);
  }

  void expect_hint(std::string_view command, std::string_view params, std::string_view meant) {
    const Error error = error_of([&] { project_.call(command, params); });
    EXPECT_EQ(error.code, ErrorCode::not_found) << command << params;
    EXPECT_TRUE(contains(error.message, fmt::format("did you mean \"{}\"?", meant))) << params;
  }

  void start_script(std::string_view body) {
    const std::string source = fmt::format("function start() {} end", body);
    project_.call("script.set", fmt::format(R"({{"name": "w", "source": {}}})", encode(source)));
    project_.call("play.start");
  }

  Driver project_;
};

TEST_F(PlayNames, ASlipForABagIsRefusedWithTheRightName) {
  for (const auto& [slip, meant] : {std::pair("chest", "object:7"),
                                    {"Chests", "object:7"},
                                    {"chets", "object:7"},
                                    {"7", "object:7"},
                                    {"objetc:7", "object:7"},
                                    {"Object:chest", "object:7"},
                                    {"object:chets", "chest"},
                                    {"playre", "player"},
                                    {"stahs", "stash"}}) {
    const std::string gem_and_bag = fmt::format(R"({{"item": "gem", "bag": "{}"}})", slip);
    expect_hint("play.give", gem_and_bag, meant);
    expect_hint("play.take", gem_and_bag, meant);
    expect_hint("play.transfer", transfer_to(slip), meant);
    expect_hint("play.transfer",
                fmt::format(R"({{"item": "gem", "from": "{}", "to": "player"}})", slip), meant);
  }
}

TEST_F(PlayNames, AnyOtherNewNameMakesABagAndSoDoesASlipOnRequest) {
  for (const char* name : {"trader", "8", "stash2", "shelf_a", "shelf_b", "shelfC", "npc:7"})
    project_.call("play.transfer", transfer_to(name));
  project_.call("play.transfer", transfer_to("chest", true));
  project_.call("play.transfer", transfer_to("chest"));
  EXPECT_EQ(project_.call("play.take", R"({"item": "gem", "count": 2, "bag": "chest"})", "/taken"),
            "2");
  EXPECT_EQ(project_.call("play.state", "{}", "/player/items"), R"({"gem":11})");
}

TEST_F(PlayNames, ARecordingThatMadeSuchABagUnaskedStillReplays) {
  project_.call("play.transfer", transfer_to("chest", true));
  const std::string recording = project_.call("play.recording", "{}", "/recording");
  const std::string unasked = replace_all(recording, R"(,"create":true)", "");
  ASSERT_NE(unasked, recording);
  EXPECT_EQ(project_.call("play.replay", fmt::format(R"({{"recording": {}}})", unasked), "/same"),
            "true");
}

TEST_F(PlayNames, ScriptsAreHeldToTheSameRule) {
  for (const char* call : {"give_to('chest', 'gem')", "take_from('chest', 'gem')",
                           "move_item('chest', 'player', 'gem')", "move_item('player', '7', 'gem')",
                           "bag_items('chest')", "open_container('chest')"}) {
    EXPECT_TRUE(
        contains(error_of([&] { start_script(call); }).message, R"(did you mean "object:7"?)"));
  }
  start_script(
      "create_bag('chest') give_to('chest', 'gem') create_bag('chest') "
      "state.bags = {bag_items('chest'), bag_items('object:chest'), bag_items('unmade')}");
  EXPECT_EQ(project_.call("play.state", "{}", "/script/bags"), R"([{"gem":1},{},{}])");
}

TEST_F(PlayNames, AMisspeltSceneIsRefusedWithTheRightName) {
  for (const char* command : {"scene.get", "play.start", "project.check", "save.check"})
    expect_hint(command, R"({"scene": "celar"})", "cellar");
  EXPECT_EQ(project_.call("scene.get", R"({"scene": "cellar", "after": 9})", "/objects"), "[]");
  EXPECT_EQ(Driver().call("scene.get", R"({"scene": "main"})", "/objects"), "[]");
}

}  // namespace
}  // namespace satchel::testing
