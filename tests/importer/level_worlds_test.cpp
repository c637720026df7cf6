#include "tests/importer/level_fixture.h"

namespace satchel::testing {
namespace {

// Three tiles by two.
std::string room(const std::string& objects) {
  return tmx("<objectgroup>" + objects + "</objectgroup>", R"(width="3" height="2")");
}

std::string world_with_east_at(int x, int y) {
  return fmt::format(R"({{"type": "world", "maps": [{{"fileName": "west.tmx", "x": 160, "y": 0}},
      {{"fileName": "east.tmx", "x": {}, "y": {}}}]}})",
                     160 + x * 16, y * 16);
}

class Worlds : public Levels {
 protected:
  void SetUp() override {
    Levels::SetUp();
    scratch_.write("west.tmx", room(object_at(1, "spawn", 0, 0)));
    scratch_.write("east.tmx", room(object_at(1, "exit", 2, 1)));
  }
};

TEST_F(Worlds, MapsThatTouchAreOneSceneWithNoEdgeBetweenThem) {
  EXPECT_EQ(way_out(world_with_east_at(3, 1), {}, "land.world"), "open");
  EXPECT_TRUE(contains(objects(), R"({"scene":"west","position":[5.5,2.5,0],"exit":{}})"));
}

TEST_F(Worlds, MapsThatAreApartOrMeetAtACornerAreScenesOfTheirOwn) {
  const std::string_view alone = R"({"scene":"east","position":[2.5,1.5,0],"exit":{}})";
  EXPECT_TRUE(contains(read(world_with_east_at(4, 0), "land.world"), alone));
  EXPECT_TRUE(contains(read(world_with_east_at(3, 2), "land.world"), alone));
  EXPECT_TRUE(contains(read(world_with_east_at(3, 0), "land.world", rules("join: false")), alone));
}

TEST_F(Worlds, APatternPlacesTheMapsThatFitIt) {
  scratch_.write("cell_0_0.tmx", room(object_at(1, "spawn", 0, 0)));
  scratch_.write("cell_0_1.tmx", room(object_at(1, "exit", 0, 0)));
  EXPECT_EQ(
      way_out(
          R"({"patterns": [{"regexp": "cell_(\\d+)_(\\d+)\\.tmx", "multiplierX": 48, "multiplierY": 32}]})",
          {}, "land.world"),
      "open");
  EXPECT_TRUE(contains(objects(), R"({"scene":"cell_0_0","position":[0.5,2.5,0],"exit":{}})"));
}

TEST_F(Worlds, AMapKeepsItsIdsInAWorldAndIsPlacedOnce) {
  const fs::path west = scratch_.write("west.tmx", room(object_at(1, "spawn", 0, 0)));
  const fs::path world = scratch_.write("land.world", world_with_east_at(3, 0));
  importer::import_files(project_, {west}, rules("edge: open"));
  const importer::ImportReport report =
      importer::import_files(project_, {west, world}, rules("edge: open")).report;
  EXPECT_EQ(std::tuple(report.levels.size(), report.created, report.unchanged),
            std::tuple(2U, 1, 1));
}

TEST_F(Worlds, AnExitToAJoinedMapLeadsToItsScene) {
  const fs::path cave = scratch_.write(
      "cave.tmx", things(object_at(1, "exit", 0, 0, properties({{"to", "east.tmx"}}))));
  importer::import_files(project_, {cave, scratch_.write("land.world", world_with_east_at(3, 0))},
                         {});
  EXPECT_TRUE(contains(objects(), R"("exit":{"to":"west"})"));
}

TEST_F(Worlds, AMapThatHasGoneIsAWarning) {
  const importer::ImportReport report =
      import(replace_all(world_with_east_at(3, 0), "east", "lost"), {}, "land.world");
  EXPECT_EQ(report.levels.size(), 1);
  EXPECT_TRUE(contains(report.warnings.at(0), "lost.tmx"));
}

TEST_F(Worlds, TheTextReportNamesWhatIsUnusedOnlyOnce) {
  for (const std::string_view name : {"west.tmx", "east.tmx"})
    scratch_.write(name, tmx(tile_layer("floor", 1, "1")));
  const importer::ImportReport report = import(world_with_east_at(3, 0), {}, "land.world");
  EXPECT_EQ(encode(report.levels.at(0).first_unused), R"(["layer floor"])");
  EXPECT_EQ(encode(report.levels.at(1).first_unused), "[]");
  EXPECT_EQ(encode(report.levels.at(1).unused_layers), R"(["floor"])");
}

TEST_F(Worlds, FaultsAreNamedWithTheirPlace) {
  const auto with_pattern = [&](std::string_view expression) {
    return problems(
        fmt::format(R"({{"type": "world", "patterns": [{{"regexp": "{}"}}]}})", expression), {},
        "land.world");
  };
  EXPECT_TRUE(contains(with_pattern("(a"), "is not a regular expression"));
  EXPECT_TRUE(contains(with_pattern("(a)"), "must have two groups"));
  EXPECT_TRUE(contains(with_pattern("(0)(1)"), "no file beside it fits"));
  scratch_.write("east.tmx", room(object_at(4, "pickup", 0, 0)));
  EXPECT_TRUE(
      contains(problems(world_with_east_at(3, 0), {}, "land.world"), "id 4, line 3 of east.tmx"));
  scratch_.write("east.tmx", R"(<map tilewidth="8" tileheight="8"/>)");
  EXPECT_TRUE(contains(problems(world_with_east_at(3, 0), {}, "land.world"),
                       "2:: \"west\" and \"east\" have tiles of different sizes"));
}

TEST_F(Levels, LdtkLevelsThatOverlapAreOneSceneAndThoseOnOtherFloorsAreNot) {
  const auto with = [](std::string_view direction) {
    return fmt::format(
        R"({{"jsonVersion": "1.5.3", "worldLayout": "Free", "defaultGridSize": 8, "defs": {{}}, "levels": [
      {{"identifier": "Hall", "iid": "h", "pxWid": 24, "pxHei": 8, "__neighbours": [{{"levelIid": "y", "dir": "{}"}}],
        "layerInstances": [{{"entityInstances": [{{"__identifier": "Player", "px": [0, 0], "__pivot": [0, 0]}}]}}]}},
      {{"identifier": "Yard", "iid": "y", "worldX": 16, "pxWid": 32, "pxHei": 8,
        "layerInstances": [{{"entityInstances": [{{"__identifier": "Exit", "px": [24, 0], "__pivot": [0, 0]}}]}}]}}]}})",
        direction);
  };
  EXPECT_EQ(way_out(with("o"), {}, "w.ldtk"), "open");
  EXPECT_TRUE(contains(objects(), R"({"scene":"Hall","position":[5.5,0.5,0],"exit":{}})"));
  EXPECT_TRUE(
      contains(read(with(">"), "w.ldtk"), R"({"scene":"Yard","position":[3.5,0.5,0],"exit":{}})"));
}

}  // namespace
}  // namespace satchel::testing
