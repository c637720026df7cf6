#include <fmt/format.h>

#include "sim/space/spatial_grid.h"
#include "tests/support.h"

namespace satchel::testing {
namespace {

using sim::Box;

TEST(SpatialGrid, FindsEverythingThatTouchesABoxExactlyOnce) {
  Dice dice(1);
  const auto length = [&](std::int64_t most) {
    return static_cast<double>(dice.between(1, most * 4)) / 4;
  };
  const auto point = [&] {
    return Vec3{length(200) - 100, length(200) - 100} * (dice.one_in(50) ? 1e7 : 1);
  };
  const auto size = [&] { return Size{length(dice.one_in(30) ? 1'000'000 : 6), length(6)}; };
  sim::SpatialGrid grid;
  std::map<std::size_t, Box> boxes;
  for (int round = 0; round < 4000; ++round) {
    const std::size_t member = dice.between(0, 600);
    grid.remove(member);
    boxes.erase(member);
    for (const Size extent = size(); !dice.one_in(2);) {
      const Vec3 centre = point();
      grid.place(member, centre, extent);
      boxes[member] = Box::around(centre, extent);
    }

    const Box area = Box::around(point(), size());
    std::set<std::size_t> found;
    grid.near(area, [&](std::size_t near) {
      EXPECT_TRUE(found.insert(near).second && boxes.contains(near));
    });
    for (const auto& [index, box] : boxes) {
      const bool touches = box.left <= area.right && area.left <= box.right &&
                           box.bottom <= area.top && area.bottom <= box.top;
      ASSERT_TRUE(!touches || found.contains(index)) << round;
    }
  }
}

// On a board of unit walls, a unit actor gets through exactly where a flood fill does.
TEST(Goto, FindsAWayWheneverOneExists) {
  constexpr int kSide = 9;
  using Cell = std::pair<int, int>;
  int blocked = 0;
  for (int seed = 0; seed < 150; ++seed) {
    Dice dice(seed);
    std::set<Cell> open;
    std::string objects = fmt::format(R"({{"id": 1, "position": [{0}, {0}]}})", kSide - 1);
    for (int cell = 0; cell < (kSide + 2) * (kSide + 2); ++cell) {
      const auto [x, y] = Cell(cell % (kSide + 2) - 1, cell / (kSide + 2) - 1);
      const bool is_end = x == y && (x == 0 || x == kSide - 1);
      if (is_end || (std::min(x, y) >= 0 && std::max(x, y) < kSide && !dice.one_in(4))) {
        open.emplace(x, y);
      } else {
        objects += fmt::format(R"(, {{"position": [{}, {}], "solid": true}})", x, y);
      }
    }
    for (std::vector<Cell> front{{0, 0}}; !front.empty();) {
      const auto [x, y] = front.back();
      front.pop_back();
      if (open.erase({x, y}) == 1)
        front.insert(front.end(), {{x + 1, y}, {x - 1, y}, {x, y + 1}, {x, y - 1}});
    }

    Driver project;
    project.call("scene.batch", fmt::format(R"({{"objects": [{}]}})", objects));
    project.call("play.start");
    if (open.contains({kSide - 1, kSide - 1})) {
      EXPECT_EQ(project.attempt("play.goto", R"({"object": 1})").error.value_or(Error()).code,
                ErrorCode::blocked)
          << seed;
      ++blocked;
    } else {
      EXPECT_EQ(project.call("play.goto", R"({"object": 1})", "/arrived"), "true") << seed;
      EXPECT_EQ(project.call("play.state", "{}", "/player/position"), "[8,8,0]") << seed;
    }
  }
  EXPECT_GT(blocked, 10);
  EXPECT_LT(blocked, 140);
}

TEST(Goto, TellsAClosedRoomFromAnOpenOneAmongAThousandPillars) {
  std::string objects = R"({"id": 1, "position": [-20, 0]},
      {"id": 2, "position": [-17, 0], "size": [1, 7], "solid": true},
      {"id": 3, "position": [-23, 0], "size": [1, 7], "solid": true},
      {"id": 4, "position": [-20, 3], "size": [7, 1], "solid": true},
      {"id": 5, "position": [-20, -3], "size": [7, 1], "solid": true},
      {"id": 6, "position": [-9, 1500], "size": [1, 3100], "solid": true})";
  for (int pillar = 1; pillar <= 1000; ++pillar)
    objects += fmt::format(R"(, {{"position": [{0}, {0}], "solid": true}})", 3 * pillar);
  Driver project;
  project.call("scene.batch", fmt::format(R"({{"objects": [{}]}})", objects));
  const auto go = [&] {
    project.call("play.start");
    project.call("play.teleport", R"({"to": [0, 600]})");
    return project.attempt("play.goto", R"({"object": 1})").error;
  };
  EXPECT_EQ(go().value_or(Error()).code, ErrorCode::blocked);
  project.call("scene.remove", R"({"id": 3})");
  EXPECT_FALSE(go());
}

}  // namespace
}  // namespace satchel::testing
