#include "tests/importer/level_fixture.h"

namespace satchel::testing {
namespace {

TEST_F(Levels, EveryEncodingOfTilesGivesTheSameWalls) {
  const std::string walls = R"({"position":[1.5,0.5,0],"size":[3,1],"solid":true})"
                            "\n"
                            R"({"position":[2.5,1.5,0],"solid":true})";
  for (
      const std::string_view data :
      {R"(<data encoding="csv">1,1,1,0,0,1</data>)",
       R"(<data encoding="csv">2147483649,1,1,0,0,1</data>)",
       R"(<data><tile gid="1"/><tile gid="1"/><tile gid="1"/><tile/><tile/><tile gid="1"/></data>)",
       R"(<data encoding="base64"> AQAAAAEAAAABAAAAAAAAAAAAAAABAAAA </data>)",
       R"(<data encoding="base64" compression="zlib">eJxjZGBgYIRiGACxAQBYAAU=</data>)",
       R"(<data encoding="base64" compression="gzip">H4sIAAAAAAACA2NkYGBghGIYALEBtWJXURgAAAA=</data>)",
       R"(<data encoding="base64" compression="zstd">KLUv/SAYwQAAAQAAAAEAAAABAAAAAAAAAAAAAAABAAAA</data>)"}) {
    EXPECT_EQ(
        read(tmx(fmt::format(R"(<layer name="Walls" width="3" height="2">{}</layer>)", data))),
        walls)
        << data;
  }
  EXPECT_EQ(
      read(
          tmx(
              R"(<layer name="trees_blocking"><data encoding="csv"><chunk x="0" y="0" width="2" height="1">1,1</chunk>
                        <chunk x="2" y="0" width="1" height="2">1,1</chunk></data></layer>
                        <layer name="trees_nonblocking"><data encoding="csv"><chunk x="-9" y="0" width="1" height="1">1</chunk></data></layer>)",
              R"(infinite="1")"),
          "main.tmx", rules("edge: open")),
      walls);
  EXPECT_EQ(
      read(
          R"({"tilewidth": 8, "tileheight": 8, "layers": [{"name": "collision", "width": 3, "height": 2, "data": [1, 1, 1, 0, 0, 1]}]})",
          "main.json"),
      walls);
  EXPECT_TRUE(contains(
      problems(
          tmx(R"(<layer name="Walls" width="3" height="2"><data encoding="csv">1,1</data></layer>)"),
          {}, "main.tmx"),
      R"(3:: layer "Walls": its data is damaged)"));
  EXPECT_EQ(
      error_of([&] {
        read(tmx(
            R"(<layer width="99999" height="99999"><data encoding="base64">AA==</data></layer>)"));
      }).code,
      ErrorCode::too_large);
}

TEST_F(Levels, ObjectsAreMeasuredFromTheirAnchorsOffsetsAndTurns) {
  EXPECT_EQ(read(tmx(R"(<group offsetx="16"><objectgroup offsety="32">
      <object id="1" type="spawn" x="8" y="8"><point/></object>
      <object id="2" class="Door" x="0" y="0" width="32" height="16" rotation="90"/>
      <object id="3" type="herb" gid="1" x="32" y="32" width="16" height="16"/>
      <object id="4" type="wall" x="64" y="0"><polygon points="0,0 32,0 32,32 0,32"/></object></objectgroup></group>)")),
            R"({"position":[0.5,3,0],"size":[1,2],"door":{}}
{"position":[1.5,2.5,0],"spawn":true}
{"position":[3.5,3.5,0],"pickup":{"item":"herb"}}
{"position":[6,3,0],"size":[2,2],"solid":true})");
}

TEST_F(Levels, TilesetsAndTemplatesLendTheirProperties) {
  scratch_.write(
      "set.tsx",
      R"(<tileset name="s"><tile id="0"><properties><property name="collides" type="bool" value="true"/></properties></tile>
                               <tile id="1"><properties><property name="item" value="herb"/></properties></tile></tileset>)");
  scratch_.write(
      "chest.tx",
      R"(<template><object type="chest" width="32" height="16"><properties><property name="items" value="key"/></properties></object></template>)");
  EXPECT_EQ(
      read(tmx(
          R"(<tileset firstgid="5" source="set.tsx"/><layer name="floor" width="3" height="1"><data encoding="csv">5,1,6</data></layer>
      <objectgroup><object id="1" template="chest.tx" x="0" y="16"/>
      <object id="2" template="chest.tx" x="0" y="32"><properties><property name="items" value="herb:3, KEY"/></properties></object></objectgroup>)")),
      R"({"position":[0.5,0.5,0],"solid":true}
{"position":[1,1.5,0],"size":[2,1],"container":{"items":{"key":1}}}
{"position":[1,2.5,0],"size":[2,1],"container":{"items":{"herb":3,"key":1}}}
{"position":[2.5,0.5,0],"pickup":{"item":"herb"}})");
}

TEST_F(Levels, ATilesetIsNotTakenForAnItem) {
  EXPECT_TRUE(
      contains(problems(R"({"type": "tileset", "name": "t", "tilewidth": 8})", {}, "t.json"),
               "import the maps that use it"));
}

TEST_F(Levels, ClassesAndListsLendTheirMembers) {
  scratch_.write("game.tiled-project", R"({"propertyTypes": [
      {"name": "Door", "members": [{"name": "key", "value": "key"}]},
      {"name": "Loot", "members": [{"name": "item", "value": "herb"}, {"name": "count", "value": 2}]}]})");
  const std::string expected = R"({"container":{"items":{"herb":1,"key":1}}}
{"container":{"items":{"herb":3}}}
{"door":{"key":"key"}})";
  EXPECT_EQ(read(things(R"(<object id="1" type="Door"/><object id="4"><text>to do</text></object>
      <object id="2" type="chest"><properties><property name="items" type="list"><item value="key"/><item value="herb"/></property></properties></object>
      <object id="3" type="chest"><properties><property name="gift" type="class" propertytype="Loot"><properties><property name="count" value="3"/></properties></property></properties></object>)")),
            expected);
  EXPECT_EQ(
      read(R"({"tilewidth": 8, "tileheight": 8, "layers": [{"objects": [{"id": 1, "type": "Door"},
      {"id": 2, "type": "chest", "properties": [{"name": "items", "value": [{"value": "key"}, {"value": "herb"}]}]},
      {"id": 3, "type": "chest", "properties": [{"name": "gift", "propertytype": "Loot", "value": {"count": 3}}]}]}]})",
           "main.json"),
      expected);
}

TEST_F(Levels, AnExitsNumberIsASceneUnlessTiledSaysThatItIsAnObject) {
  const auto with = [&](std::string_view attributes) {
    return read(things(fmt::format(
        R"(<object id="2" type="exit"><properties><property name="to" {}/></properties></object>)",
        attributes)));
  };
  EXPECT_EQ(with(R"(type="int" value="2")"), R"({"exit":{"to":"2"}})");
  EXPECT_EQ(with(R"(type="object" value="0")"), R"({"exit":{}})");
  EXPECT_TRUE(contains(with(R"(type="object" value="2")"), "exit to an object"));
}

TEST_F(Levels, AnIsometricSpriteStandsOnItsTile) {
  EXPECT_EQ(
      read(R"(<map orientation="isometric" tilewidth="64" tileheight="32"><tileset firstgid="1"/>
      <objectgroup offsety="-32"><object id="1" type="herb" gid="1" x="96" y="96" width="64" height="90"/></objectgroup></map>)"),
      R"({"position":[2.5,2.5,0],"pickup":{"item":"herb"}})");
}

TEST_F(Levels, ImportingAgainTouchesOnlyWhatChangedEvenInAFreshCheckout) {
  const std::string_view kept = R"(<object id="1" type="herb"/><object id="2" type="key" x="{}"/>)";
  import(things(fmt::format(fmt::runtime(kept), 16) + R"(<object id="3" type="exit"/>)"), {},
         "cave.tmx");
  EXPECT_EQ(project_.call("scene.add", R"({"value": {"scene": "cave"}})", "/id"), "1");
  Driver fresh;
  fresh.call("project.import", project_.call("project.export"));
  const fs::path edited = scratch_.write("cave.tmx", things(fmt::format(fmt::runtime(kept), 32)));
  for (Driver* project : {&project_, &fresh}) {
    const importer::ImportReport report = importer::import_files(*project, {edited}, {}).report;
    EXPECT_EQ(std::tuple(report.created, report.updated, report.unchanged, report.removed),
              std::tuple(0, 1, 1, 1));
  }
  EXPECT_EQ(fresh.hash(), project_.hash());
  project_.call("play.start");
  EXPECT_EQ(project_.call("play.state", "{}", "/ground"), R"({"herb":1,"key":1})");
}

TEST_F(Levels, AMissingItemIsPlacedAndUnknownTypesAreListed) {
  EXPECT_EQ(
      problems(things("\n"
                      R"(<object id="7" type="pickup" name="hreb" x="32" y="16"/>)"),
               {}, "cave.tmx"),
      "4:: there is no item \"hreb\"; did you mean \"herb\"? (pickup at 2,1 in cave, id 7)\n");
  const std::string lamps = things(
      R"(<object id="1" type="Lamp"/><object id="2" type="Lamp"/><object id="3" type="Lever"/>)");
  EXPECT_EQ(encode(import(lamps, {}, "main.tmx").levels.at(0).unmapped), R"({"Lamp":2,"Lever":1})");
  EXPECT_EQ(
      read(lamps, "main.tmx",
           mapped(
               "levels: [{entities: {lamp: ignore, Lever: {as: door, set: {door: {key: key}}}}}]")),
      R"({"door":{"key":"key"}})");
  EXPECT_TRUE(contains(problems(lamps, mapped("levels: [{walls: thigns}]"), "main.tmx"),
                       R"(no such layer; did you mean "things"?)"));
}

TEST_F(Levels, NoLockIsLostUnseen) {
  const auto with = [&](std::string_view type, std::string_view name, std::string_view value) {
    import(
        things(fmt::format(
            R"(<object id="2" type="key" x="16"/><object id="3" type="{}"><properties><property name="{}" value="{}"/></properties></object>)",
            type, name, value)),
        {}, "main.tmx");
    return objects();
  };
  EXPECT_TRUE(contains(with("door", "required_key", "key"), R"({"door":{"key":"key"}})"));
  EXPECT_TRUE(contains(with("door", "key", "2"), R"({"door":{"key":"key"}})"));
  EXPECT_TRUE(contains(with("exit", "key", "key"), R"({"door":{"key":"key"},"exit":{}})"));
  EXPECT_TRUE(contains(with("chest", "key", "key"), R"("unmapped":"locked chest")"));
  EXPECT_TRUE(contains(with("door", "key_colour", "red"), R"("unmapped":"locked door")"));
  EXPECT_TRUE(contains(with("door", "locked", "false"), R"({"door":{}})"));
}

TEST_F(Levels, ASpawnPointIsMovedClearOfWallsAndOneInsideThemIsDoubted) {
  const std::string_view wall =
      R"(<layer name="Walls" width="3" height="2"><data encoding="csv">1,1,1,0,0,0</data></layer>)";
  EXPECT_TRUE(contains(
      read(tmx(fmt::format(
          R"({}<objectgroup><object id="1" type="spawn" x="20" y="23"/></objectgroup>)", wall))),
      R"({"position":[1.5,1.5,0],"spawn":true})"));
  EXPECT_FALSE(contains(project_.call("project.check"), "partly inside"));
  read(tmx(wall));
  EXPECT_TRUE(
      contains(project_.call("project.check"), "so can walk through it; add a spawn point"));
}

constexpr std::string_view kWorld =
    R"({"jsonVersion": "1.5.3", "worldLayout": "@LAYOUT@", "defaultGridSize": 8,
"defs": {"layers": [{"__type": "IntGrid", "identifier": "Ground", "gridSize": 8, "intGridValues": [{"value": 1, "identifier": "grass"}, {"value": 2, "identifier": "walls"}]}],
         "enums": [{"identifier": "Loot", "values": [{"id": "Herb"}, {"id": "Key"}]}]},
"levels": [
{"identifier": "West", "iid": "w", "worldX": 80, "worldY": 0, "__neighbours": [{"levelIid": "e", "dir": "e"}], "layerInstances": [
  {"__identifier": "Ground", "__cWid": 2, "__cHei": 1, "__gridSize": 8, "intGridCsv": [1, 2]}]},
{"identifier": "East", "iid": "e", "worldX": 96, "worldY": 0, "externalRelPath": "East.ldtkl"}]})";

constexpr std::string_view kEast =
    R"({"layerInstances": [{"__identifier": "Things", "entityInstances": [
{"__identifier": "Item", "iid": "i", "px": [4, 8], "__pivot": [0.5, 1], "width": 8, "height": 8,
 "fieldInstances": [{"__identifier": "type", "__type": "LocalEnum.Loot", "__value": "Key"}]}]}]})";

TEST_F(Levels, LdtkLevelsThatTouchAreOneScene) {
  scratch_.write("East.ldtkl", kEast);
  const std::string wall = R"({"scene":"West","position":[1.5,0.5,0],"solid":true})";
  EXPECT_EQ(read(replace_all(kWorld, "@LAYOUT@", "GridVania"), "w.ldtk"),
            wall +
                "\n"
                R"({"scene":"West","position":[2.5,0.5,0],"pickup":{"item":"key"}})");
  EXPECT_EQ(read(replace_all(kWorld, "@LAYOUT@", "LinearHorizontal"), "w.ldtk"),
            R"({"scene":"East","position":[0.5,0.5,0],"pickup":{"item":"key"}})"
            "\n" +
                wall);
}

TEST_F(Levels, LdtkReferencesReachIntoOtherLevels) {
  scratch_.write("East.ldtkl", kEast);
  const auto with = [&](std::string_view type, std::string_view field, std::string_view value) {
    const std::string entity = fmt::format(
        R"([1, 2], "entityInstances": [{{"__identifier": "{}", "px": [0, 0], "__pivot": [0, 0],
           "fieldInstances": [{{"__identifier": "{}", "__value": {}}}]}}])",
        type, field, value);
    return read(replace_all(kWorld, "[1, 2]", entity), "w.ldtk");
  };
  EXPECT_TRUE(contains(with("Door", "key", R"({"entityIid": "i"})"), R"("door":{"key":"key"})"));
  EXPECT_TRUE(contains(with("Exit", "level", R"("East")"), R"("exit":{"to":"West"}})"));
  EXPECT_TRUE(contains(with("Stairs", "destination", R"({"entityIid": "i"})"),
                       R"("exit":{"to":"West"},"unmapped":"exit to an object")"));
}

TEST_F(Levels, LdtkWallsMayBeAGroupOfValuesOrALayerOfTiles) {
  EXPECT_EQ(read(R"({"jsonVersion": "1.5.3", "defs": {"layers": [{"identifier": "Walls"},
      {"__type": "IntGrid", "identifier": "Ground", "gridSize": 8, "intGridValuesGroups": [{"uid": 7, "identifier": "Walls"}],
       "intGridValues": [{"value": 1, "groupUid": 0}, {"value": 2, "groupUid": 7}]}]},
      "levels": [{"identifier": "main", "layerInstances": [{"__identifier": "Walls", "__gridSize": 8, "gridTiles": [{"px": [24, 0]}]},
      {"__identifier": "Ground", "__cWid": 2, "__cHei": 1, "__gridSize": 8, "intGridCsv": [1, 2]}]}]})",
                 "w.ldtk"),
            R"({"position":[1.5,0.5,0],"solid":true}
{"position":[3.5,0.5,0],"solid":true})");
}

TEST_F(Levels, AProjectWithNoItemsTakesThemFromLdtkEnumsAndGoesOnDoingSo) {
  scratch_.write("East.ldtkl", kEast);
  Driver empty;
  importer::import_files(empty, {scratch_.write("w.ldtk", kWorld)}, {});
  importer::import_files(
      empty,
      {scratch_.write("w.ldtk", replace_all(kWorld, R"({"id": "Herb"})", R"({"id": "Gem"})"))},
      {.mode = protocol::ImportMode::replace});
  EXPECT_EQ(empty.call("item.get", R"({"fields": ["id"]})", "/items"),
            R"([{"id":"Gem"},{"id":"Key"}])");
}

}  // namespace
}  // namespace satchel::testing
