#include "formats/levels/cells.h"
#include "tests/importer/level_fixture.h"

namespace satchel::testing {
namespace {

std::string shaped_tile(std::string_view shape, std::string_view attributes = "") {
  return fmt::format(R"(<tile id="0" {}><objectgroup>{}</objectgroup></tile>)", attributes, shape);
}

constexpr std::string_view kWholeTile = R"(<object width="16" height="16"/>)";
constexpr std::string_view kTopHalf = R"(<object width="16" height="8"/>)";

TEST_F(Levels, ALayerIsSolidHoweverItSpellsYes) {
  const auto with = [&](std::string_view name, std::string_view value) {
    return way_out(corridor(tile_layer("rocks", 5, "0,0,1,0,0", properties({{name, value}}))));
  };
  EXPECT_EQ(with("collides", "1"), "barred");
  EXPECT_EQ(with("collides", "True"), "barred");
  EXPECT_EQ(with("walkable", "false"), "barred");
  EXPECT_EQ(with("collides", "0"), "open");
  EXPECT_EQ(with("collides", "from the left"), "in doubt");
}

TEST_F(Levels, AnObjectThatSaysItIsSolidIsSoWhateverItsType) {
  const auto with = [&](std::string_view type) {
    return way_out(corridor("", object_at(1, type, 2, 0, properties({{"solid", "true"}}))));
  };
  EXPECT_EQ(with("Barrel"), "barred");
  EXPECT_TRUE(contains(objects(), R"("container":{},"solid":true)"));
  EXPECT_EQ(with("Statue"), "barred");
  EXPECT_EQ(with("PushableStatue"), "in doubt");
  EXPECT_EQ(with("Door"), "open");
}

TEST_F(Levels, TilePropertiesAreReadWhereOldTiledKeptThem) {
  EXPECT_EQ(
      read(
          R"({"tilewidth": 8, "tileheight": 8, "layers": [{"width": 2, "height": 1, "data": [1, 2]}],
      "tilesets": [{"firstgid": 1, "tileproperties": {"1": {"collides": true}}}]})",
          "main.json"),
      R"({"position":[1.5,0.5,0],"solid":true})");
}

TEST_F(Levels, ALayerForEnemiesDoesNotStopThePlayer) {
  const std::string map = corridor(tile_layer("enemy_collision", 5, "0,0,1,0,0"));
  EXPECT_EQ(way_out(map), "open");
  EXPECT_EQ(way_out(map, rules("walls: enemy_collision")), "barred");
}

TEST_F(Levels, TheCollisionShapesOfTilesAreWalls) {
  const auto painted_on = [](std::string_view layer) {
    return corridor(tileset(shaped_tile(kWholeTile)) + tile_layer(layer, 5, "11,11,10,11,11"));
  };
  EXPECT_EQ(way_out(painted_on("floor")), "barred");
  EXPECT_EQ(way_out(painted_on("floor"), rules("tile_shapes: ignore")), "open");
  EXPECT_EQ(way_out(painted_on("roof_nonblocking")), "open");
}

TEST_F(Levels, ATileOnASolidLayerFillsItsCellUnlessShapesAreExact) {
  const std::string map = tmx(tileset(shaped_tile(kTopHalf)) + tile_layer("walls", 1, "10"));
  EXPECT_TRUE(contains(report_of(map).guesses.at(0), "fills its cell"));
  EXPECT_EQ(objects(), R"({"position":[0.5,0.5,0],"solid":true})");
  EXPECT_EQ(read(map, "main.tmx", rules("tile_shapes: exact")),
            R"({"position":[0.5,0.25,0],"size":[1,0.5],"solid":true})");
}

TEST_F(Levels, TileShapesFollowFlipsAndJoinAcrossCells) {
  const auto painted = [&](std::string_view tiles) {
    return read(tmx(tileset(shaped_tile(kTopHalf)) + tile_layer("floor", 3, tiles)));
  };
  EXPECT_EQ(painted("10,10,10"), R"({"position":[1.5,0.25,0],"size":[3,0.5],"solid":true})");
  // Upside down, and then turned a quarter to the right.
  EXPECT_EQ(painted("1073741834,0,0"), R"({"position":[0.5,0.75,0],"size":[1,0.5],"solid":true})");
  EXPECT_EQ(painted("2684354570,0,0"), R"({"position":[0.75,0.5,0],"size":[0.5,1],"solid":true})");
}

TEST_F(Levels, ALargeTileStandsOnItsCellAndIsDrawnAtItsOffset) {
  const std::string tree = tileset(R"(<tileoffset x="-8" y="4"/>
      <tile id="0"><image width="32" height="48"/><objectgroup><object x="8" y="28" width="16" height="16"/></objectgroup></tile>)");
  const std::string trunk = R"({"position":[1.5,0.5,0],"solid":true})";
  EXPECT_EQ(read(tmx(tree + tile_layer("trees", 2, "0,10"))), trunk);
  EXPECT_EQ(
      read(tmx(tree + R"(<objectgroup><object id="1" gid="10" x="16" y="16"/></objectgroup>)")),
      trunk);
}

TEST_F(Levels, ATileObjectWithNoSizeHasThatOfItsTile) {
  const std::string_view herb =
      R"(<objectgroup><object id="1" type="herb" gid="10" x="48" y="16"/></objectgroup>)";
  EXPECT_EQ(read(tmx(tileset("") + std::string(herb))),
            R"({"position":[3.5,0.5,0],"pickup":{"item":"herb"}})");
  EXPECT_EQ(read(tmx(tileset(R"(<tileoffset x="8" y="16"/>)") + std::string(herb))),
            R"({"position":[4,1.5,0],"pickup":{"item":"herb"}})");
}

TEST_F(Levels, ASensorOrThePickupsOwnShapeIsNoWall) {
  const std::string painted = tile_layer("floor", 5, "0,0,10,0,0");
  const std::string_view sensor = R"(<object type="sensor" width="16" height="16"/>)";
  EXPECT_EQ(encode(report_of(corridor(tileset(shaped_tile(sensor)) + painted)).unused),
            R"({"tile.sensor shape":1})");
  EXPECT_EQ(way_out(), "open");
  read(tmx(tileset(shaped_tile(kWholeTile, R"(type="herb")")) + painted));
  EXPECT_EQ(objects(), R"({"position":[2.5,0.5,0],"pickup":{"item":"herb"}})");
}

TEST_F(Levels, ACrateWithACollisionShapeIsInTheWay) {
  EXPECT_EQ(way_out(corridor(tileset(shaped_tile(kWholeTile, R"(type="crate")")) +
                             tile_layer("floor", 5, "0,0,10,0,0"))),
            "barred");
  EXPECT_TRUE(contains(objects(), R"("container":{},"solid":true)"));
}

TEST_F(Levels, APolygonWallLeavesItsHollowOpen) {
  EXPECT_EQ(
      read(things(
          R"(<object id="1" type="wall"><polygon points="0,0 48,0 48,16 16,16 16,48 0,48"/></object>)")),
      R"({"position":[0.5,2,0],"size":[1,2],"solid":true}
{"position":[1.5,0.5,0],"size":[3,1],"solid":true})");
}

TEST_F(Levels, LinesAndTurnedShapesBarWhatTheyCross) {
  const auto with = [&](std::string_view attributes, std::string_view shape) {
    return way_out(corridor(
        "", fmt::format(R"(<object id="1" type="wall" {}>{}</object>)", attributes, shape)));
  };
  EXPECT_EQ(with(R"(x="32")", R"(<polyline points="0,0 16,16"/>)"), "barred");
  EXPECT_EQ(with(R"(x="32" rotation="90")", R"(<polyline points="0,0 16,0"/>)"), "barred");
  EXPECT_EQ(with(R"(x="32" width="16" height="16")", "<ellipse/>"), "barred");
  EXPECT_EQ(with(R"(x="32" width="30" height="2" rotation="45")", ""), "barred");
  // A line has no thickness, so a corridor of one tile between two lines is wide enough.
  EXPECT_EQ(with("", R"(<polyline points="80,0 0,0 0,16 80,16"/>)"), "open");
}

TEST_F(Levels, TheEdgeOfAMapIsAWallUnlessTheMappingOpensIt) {
  const std::string map = corridor("", object_at(1, "door", 2, 0, properties({{"key", "key"}})));
  EXPECT_EQ(way_out(map), "barred");
  EXPECT_EQ(way_out(map, rules("edge: open")), "open");
}

TEST_F(Levels, ASideThatIsAllWallGetsNoEdge) {
  const auto edges = [&](std::string_view tiles) {
    const std::string spawn = "<objectgroup>" + object_at(1, "spawn", 1, 1) + "</objectgroup>";
    return report_of(tmx(tile_layer("walls", 3, tiles) + spawn, R"(width="3" height="3")"))
        .counts["edge wall"];
  };
  EXPECT_EQ(edges("1,1,1,1,0,1,1,1,1"), 0);
  EXPECT_EQ(edges("1,1,1,1,0,0,1,1,1"), 1);
}

TEST_F(Levels, WhatIsOnOrJustPastTheEdgeCanStillBeReached) {
  const auto room = [](const std::string& objects) {
    return tmx("<objectgroup>" + objects + "</objectgroup>", R"(width="3" height="3")");
  };
  const std::string spawn = object_at(1, "spawn", 1, 1);
  EXPECT_EQ(way_out(room(spawn + object_at(2, "exit", 4, 1))), "open");
  EXPECT_EQ(way_out(room(spawn + object_at(2, "exit", -1, -1))), "open");
  EXPECT_EQ(way_out(room(object_at(1, "spawn", -6, 1) + object_at(2, "exit", 2, 2))), "open");
  EXPECT_EQ(way_out(room(object_at(2, "exit", 2, 2))), "open");
  const importer::ImportReport parked =
      import(room(spawn + object_at(2, "exit", 9, 1)), {}, "main.tmx");
  EXPECT_TRUE(contains(parked.warnings.at(0), "its edge shuts out 1 object"));
  EXPECT_EQ(way_out(), "barred");
}

TEST_F(Levels, AnInfiniteMapEndsWhereItsTilesAndObjectsDo) {
  const std::string map = tmx(
      R"(<layer name="walls"><data encoding="csv"><chunk x="-3" y="0" width="2" height="2">1,0,0,0</chunk></data></layer><objectgroup>)" +
          object_at(1, "spawn", -5, 0) + object_at(2, "exit", 3, 0) + "</objectgroup>",
      R"(infinite="1" width="30" height="20")");
  EXPECT_TRUE(contains(report_of(map).guesses.at(0), "infinite map ends at"));
  EXPECT_EQ(way_out(), "barred");
}

TEST(Walls, BoxesCoverExactlyTheSolidCellsOnce) {
  for (std::int64_t seed = 0; seed < 200; ++seed) {
    Dice dice(seed);
    formats::Cells grid;
    std::set<std::pair<std::int64_t, std::int64_t>> solid;
    for (std::int64_t cell = dice.between(0, 90); cell > 0; --cell) {
      const std::pair at{dice.between(-3, 3), dice.between(-3, 3)};
      solid.insert(at);
      grid.add(at.first, at.second);
    }
    for (const formats::CellBox& box : grid.boxes()) {
      for (std::int64_t cell = 0; cell < box.width * box.height; ++cell)
        ASSERT_EQ(solid.erase({box.x + cell % box.width, box.y + cell / box.width}), 1) << seed;
    }
    EXPECT_TRUE(solid.empty()) << seed;
  }
}

bool is_inside(const formats::Figure& polygon, Vec3 point) {
  bool inside = false;
  Vec3 from = polygon.points.back();
  for (const Vec3 to : polygon.points) {
    if ((from.y > point.y) != (to.y > point.y) &&
        point.x < from.x + (to.x - from.x) * (point.y - from.y) / (to.y - from.y))
      inside = !inside;
    from = to;
  }
  return inside;
}

double distance_to_outline(const formats::Figure& polygon, Vec3 point) {
  double least = HUGE_VAL;
  Vec3 from = polygon.points.back();
  for (const Vec3 to : polygon.points) {
    const Vec3 side = to - from;
    const Vec3 way = point - from;
    const double along =
        std::clamp((way.x * side.x + way.y * side.y) / side.squared_length(), 0.0, 1.0);
    least = std::min(least, (way - side * along).length());
    from = to;
  }
  return least;
}

TEST(Walls, BoxesCoverAPolygonAndStandOutByAQuarterAtMost) {
  for (std::int64_t seed = 0; seed < 100; ++seed) {
    Dice dice(seed);
    const auto number = [&](std::int64_t low, std::int64_t high) {
      return static_cast<double>(dice.between(low * 997, high * 997)) / 997;
    };
    formats::Figure star;
    for (int corner = 0; corner < 8; ++corner)
      star.points.push_back(formats::turned({number(1, 6), 0}, corner * 45 + number(0, 40)));
    const std::vector<formats::Rect> boxes = star.boxes();
    for (int probe = 0; probe < 300; ++probe) {
      const Vec3 point{number(-6, 6), number(-6, 6)};
      const bool is_covered = std::ranges::any_of(boxes, [&](const formats::Rect& box) {
        return box.contains(formats::Rect::around(point, {0, 0}));
      });
      if (is_inside(star, point)) {
        ASSERT_TRUE(is_covered) << seed;
      } else if (is_covered) {
        ASSERT_LE(distance_to_outline(star, point), 0.25) << seed;
      }
    }
  }
}

}  // namespace
}  // namespace satchel::testing
