#include "tests/importer/level_fixture.h"

namespace satchel::testing {
namespace {

// A map with one object, whose properties are given as XML.
std::string lone(std::string_view type, std::string_view xml) {
  return things(
      fmt::format(R"(<object id="1" type="{}"><properties>{}</properties></object>)", type, xml));
}

std::string stack_of(std::string_view item, int count) {
  return properties({{"count", std::to_string(count)}, {"item", item}});
}

constexpr std::string_view kProject = R"({"propertyTypes": [
    {"name": "Thing", "type": "enum", "storageType": "int", "values": ["herb", "key"]},
    {"name": "Things", "type": "enum", "storageType": "int", "valuesAsFlags": true, "values": ["herb", "key"]},
    {"name": "Stack", "type": "class", "members": [{"name": "count", "type": "int", "value": 1},
       {"name": "item", "type": "int", "propertyType": "Thing", "value": 0}]},
    {"name": "Prize", "type": "class", "members": [{"name": "stack", "type": "class", "propertyType": "Stack", "value": {"count": 4}}]},
    {"name": "Knot", "type": "class", "members": [{"name": "inner", "type": "class", "propertyType": "Knot", "value": {}}]}]})";

TEST_F(Levels, AnObjectsOwnPropertiesComeBeforeTheMembersOfAClass) {
  const std::string extra =
      R"(<property name="extra" type="class">)" + stack_of("key", 9) + "</property>";
  EXPECT_EQ(read(lone("pickup", extra + R"(<property name="item" value="herb"/>)")),
            R"({"pickup":{"item":"herb"},"unmapped":"pickup with extra.item"})");
  EXPECT_EQ(read(lone("pickup", extra)), R"({"pickup":{"item":"key","count":9}})");
}

TEST_F(Levels, AListOfClassesFillsAChest) {
  const auto with = [&](const std::string& second) {
    return read(lone("chest", R"(<property name="loot" type="list"><item type="class">)" +
                                  stack_of("herb", 5) + R"(</item><item type="class">)" + second +
                                  "</item></property>"));
  };
  EXPECT_EQ(with(stack_of("key", 2)), R"({"container":{"items":{"herb":5,"key":2}}})");
  EXPECT_EQ(with(properties({{"item", "key"}, {"chance", "0.5"}})),
            R"({"container":{"items":{"herb":5,"key":1}},"unmapped":"chest with loot.chance"})");
}

TEST_F(Levels, AnEnumThatIsSavedAsANumberIsLookedUp) {
  const auto with = [](std::string_view type, std::string_view name, std::string_view list,
                       int number) {
    return lone(
        type, fmt::format(R"(<property name="{}" type="int" propertytype="{}" value="{}"/>)", name,
                          list, number));
  };
  EXPECT_EQ(read(with("door", "key", "Thing", 0)), R"({"door":{},"unmapped":"locked door"})");
  EXPECT_TRUE(contains(problems(with("pickup", "item", "Thing", 0), {}, "main.tmx"),
                       "which no .tiled-project file defines"));
  scratch_.write("game.tiled-project", kProject);
  EXPECT_EQ(read(with("door", "key", "Thing", 0)), R"({"door":{"key":"herb"}})");
  EXPECT_EQ(read(with("chest", "items", "Things", 3)),
            R"({"container":{"items":{"herb":1,"key":1}}})");
  EXPECT_EQ(read(with("door", "key", "Things", 0)), R"({"door":{}})");
  EXPECT_TRUE(contains(problems(with("pickup", "item", "Thing", 2), {}, "main.tmx"),
                       R"(is 2, which is no value of the enum "Thing")"));
}

TEST_F(Levels, ClassesWithinClassesHaveTheirDefaultsAndEnums) {
  scratch_.write("game.tiled-project", kProject);
  EXPECT_EQ(
      read(
          R"({"tilewidth": 8, "tileheight": 8, "layers": [{"objects": [{"id": 1, "type": "pickup", "properties":
      [{"name": "prize", "type": "class", "propertytype": "Prize", "value": {"stack": {"item": 1}}}]}]}]})",
          "main.tmj"),
      R"({"pickup":{"item":"key","count":4}})");
  EXPECT_TRUE(
      contains(problems(lone("Knot", ""), {}, "knot.tmx"), R"(the class "Knot" holds itself)"));
}

TEST_F(Levels, AListMemberThatWasNotReadIsADoubt) {
  EXPECT_EQ(
      read(lone(
          "door",
          R"(<property name="key" type="list"><item value="key"/><item value="herb"/></property>)")),
      R"({"door":{"key":"key"},"unmapped":"door with key"})");
}

TEST_F(Levels, APaintedTileIsWhatItsClassOrItsRuleSays) {
  const std::string tiles = tileset(R"(<tile id="0" type="herb"/><tile id="1" type="Grille">)" +
                                    properties({{"key", "key"}}) + "</tile>");
  EXPECT_EQ(read(tmx(tiles + tile_layer("floor", 2, "0,10"))),
            R"({"position":[1.5,0.5,0],"pickup":{"item":"herb"}})");
  EXPECT_EQ(read(tmx(tiles + tile_layer("walls", 2, "0,10"))),
            R"({"position":[1.5,0.5,0],"solid":true})");
  const std::string grille = corridor(tiles + tile_layer("floor", 5, "0,0,11,0,0"));
  EXPECT_EQ(way_out(grille), "in doubt");
  EXPECT_EQ(way_out(grille, rules("entities: {Grille: door}")), "barred");
  EXPECT_EQ(read(tmx(tile_layer("weeds", 2, "1,0")), "main.tmx",
                 rules("entities: {weeds: {set: {pickup: {item: herb}}}}")),
            R"({"position":[0.5,0.5,0],"pickup":{"item":"herb"}})");
}

TEST_F(Levels, ARuleForATypeLeavesAPictureLayerOfTheSameNameAlone) {
  const std::string map = corridor(tile_layer("door", 5, "0,1,1,1,0"), object_at(1, "door", 2, 0));
  EXPECT_EQ(report_of(map, rules("entities: {door: door}")).counts["door"], 1);
}

TEST_F(Levels, DecorationIsReportedAndIsNoDoubt) {
  const importer::LevelReport report = report_of(corridor(
      properties({{"music", "key"}}) +
          tileset(R"(<tile id="0" type="Moss">)" + properties({{"footstep", "soft"}}) + "</tile>") +
          tile_layer("water", 5, "10,10,1,1,1") + R"(<imagelayer name="sky"/>)",
      object_at(1, "door", 2, 0,
                properties({{"open_sound", "creak"}, {"trigger", "none"}, {"secret", "false"}})) +
          R"(<object id="2"><text>mind the gap</text></object>)"));
  EXPECT_EQ(
      encode(report.unused),
      R"({"door.open_sound":1,"door.secret":1,"door.trigger":1,"map.music":1,"text":1,"tile Moss":2,"tile Moss.footstep":2})");
  EXPECT_EQ(encode(report.unused_layers), R"(["water","sky"])");
  EXPECT_EQ(way_out(), "open");
}

TEST_F(Levels, WhatMayBearOnPlayIsADoubtUntilAMappingSettlesIt) {
  struct Case {
    std::string map;
    std::string_view doubt;
    std::string_view settled_by;
  };
  const std::string painted = tile_layer("floor", 5, "0,10,10,0,0");
  const std::vector<Case> cases{
      {corridor("", object_at(1, "door", 2, 0, properties({{"opensOnEvent", "boss"}}))),
       R"({"door with opensOnEvent":1})", "entities: {door: {ignore: opensOnEvent}}"},
      {corridor("", object_at(1, "npc", 2, 0, properties({{"hands_over1", "herb"}}))),
       R"({"npc with hands_over1":1})", "ignore: [hands_over*]"},
      {corridor(
           "",
           object_at(
               1, "npc", 2, 0,
               R"(<properties><property name="minds" type="object" value="91"/></properties>)")),
       R"({"npc with minds":1})", "ignore: minds"},
      {corridor(
           "",
           object_at(1, "warp", 2, 0,
                     R"(<properties><property name="to" type="object" value="91"/></properties>)")),
       R"({"exit to an object":1})", "entities: {warp: {ignore: to}}"},
      {corridor(tileset(R"(<tile id="0">)" + properties({{"oneWay", "true"}}) + "</tile>") +
                painted),
       R"({"tile with oneWay":2})", "ignore: oneWay"},
      {corridor(tileset(R"(<tile id="0" type="FloorSwitch"/>)") + painted),
       R"({"tile FloorSwitch":2})", "entities: {FloorSwitch: ignore}"},
      {corridor(tileset(properties({{"collides", "true"}})) + painted),
       R"({"tileset set with collides":1})", "ignore: collides"},
      {corridor(tile_layer("Spikes", 5, "0,0,1,0,0")), R"({"layer Spikes":1})",
       "entities: {Spikes: ignore}"},
      {corridor(properties({{"requires", "night"}})), R"({"map with requires":1})",
       "ignore: requires"}};
  for (const Case& given : cases) {
    EXPECT_EQ(encode(report_of(given.map).unmapped), given.doubt);
    EXPECT_EQ(way_out(), "in doubt") << given.doubt;
    EXPECT_EQ(encode(report_of(given.map, rules(given.settled_by)).unmapped), "{}") << given.doubt;
    EXPECT_EQ(way_out(), "open") << given.doubt;
  }
}

TEST_F(Levels, AGuessIsPrinted) {
  EXPECT_EQ(encode(report_of(things(object_at(1, "HERB", 0, 0))).guesses),
            R"(["\"HERB\" is the item \"herb\""])");
}

TEST_F(Levels, ObjectsThatShareAnIdAreBothKept) {
  const std::string first = object_at(7, "herb", 0, 0);
  import(things(first), {}, "main.tmx");
  const importer::ImportReport both =
      import(things(first + object_at(7, "key", 1, 0)), {}, "main.tmx");
  EXPECT_EQ(std::pair(both.created, both.unchanged), (std::pair<std::int64_t, std::int64_t>(1, 1)));
  EXPECT_TRUE(contains(both.warnings.at(0), "objects share 1 id (7)"));
  const importer::ImportReport moved =
      import(things(first + object_at(7, "key", 5, 0)), {}, "main.tmx");
  EXPECT_EQ(std::tuple(moved.created, moved.updated, moved.removed), std::tuple(0, 1, 0));
}

// One level of three cells, with an IntGrid and a layer of tiles.
std::string ldtk(std::string_view values, std::string_view tile = "0",
                 std::string_view fields = "") {
  return fmt::format(R"({{"jsonVersion": "1.5.3", "defs": {{
      "layers": [{{"__type": "IntGrid", "identifier": "Ground", "gridSize": 8, "intGridValues":
        [{{"value": 1, "identifier": "sand"}}, {{"value": 2, "identifier": "stairs"}}]}}],
      "tilesets": [{{"uid": 5, "enumTags": [{{"enumValueId": "Solid", "tileIds": [1]}}, {{"enumValueId": "Ladder", "tileIds": [2]}}]}}]}},
    "levels": [{{"identifier": "main", "fieldInstances": [{}], "layerInstances": [
      {{"__identifier": "Ground", "__cWid": 3, "__cHei": 1, "__gridSize": 8, "intGridCsv": [{}]}},
      {{"__identifier": "Art", "__tilesetDefUid": 5, "__gridSize": 8, "gridTiles": [{{"px": [8, 0], "t": {}}}]}}]}}]}})",
                     fields, values, tile);
}

TEST_F(Levels, LdtkValuesTagsAndLevelFieldsAreAccountedFor) {
  const importer::LevelReport plain = report_of(
      ldtk("1, 1, 0", "0", R"({"__identifier": "music", "__value": "calm"})"), {}, "w.ldtk");
  EXPECT_EQ(encode(plain.unused), R"({"level.music":1,"value sand":2})");
  EXPECT_EQ(encode(plain.unused_layers), R"(["Art"])");
  EXPECT_EQ(objects(), "");
  EXPECT_EQ(encode(report_of(ldtk("2, 0, 0", "2", R"({"__identifier": "gift", "__value": "herb"})"),
                             {}, "w.ldtk")
                       .unmapped),
            R"({"level with gift":1,"tile Ladder":1,"value stairs":1})");
  EXPECT_EQ(read(ldtk("2, 0, 0", "1"), "w.ldtk", rules("entities: {stairs: exit}")),
            R"({"position":[0.5,0.5,0],"exit":{}}
{"position":[1.5,0.5,0],"solid":true})");
}

}  // namespace
}  // namespace satchel::testing
