#include "tests/support.h"

namespace satchel::testing {
namespace {

TEST(PlayMessages, CallAnObjectByNameAndSceneAndNeverByALongIdAlone) {
  Driver project;
  project.call("item.upsert", R"({"preset": "gem"})");
  project.call("scene.batch", R"({"objects": [{"id": 7, "position": [9, 0], "shop": {}},
      {"id": 123456789012345, "name": "chest", "container": {}},
      {"id": 123456789012346, "position": [4, 2], "shop": {}},
      {"id": 8, "name": "prize", "scene": "cellar", "pickup": {"item": "gem"}}]})");
  project.call("play.start");
  const auto refusal = [&](std::string_view command, std::string_view params) {
    return error_of([&] { project.call(command, params); }).message;
  };
  EXPECT_TRUE(contains(refusal("play.buy", R"({"shop": 7, "item": "gem"})"), "of object 7;"));
  EXPECT_TRUE(contains(refusal("play.buy", R"({"shop": 123456789012346, "item": "gem"})"),
                       R"(object 123456789012346 at [4, 2] in scene "main")"));
  EXPECT_TRUE(contains(refusal("play.take", R"({"bag": "object:chest", "item": "gem"})"),
                       R"(container "chest" in scene "main" has 0 of "gem")"));
  EXPECT_TRUE(contains(refusal("play.goto", R"({"object": 8})"),
                       R"(object "prize" in scene "cellar" is not in the current scene)"));
}

}  // namespace
}  // namespace satchel::testing
