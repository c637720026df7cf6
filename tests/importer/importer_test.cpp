#include "tests/importer/fixture.h"

namespace satchel::testing {
namespace {

using namespace std::string_view_literals;

constexpr std::string_view kClean =
    "id,name,category,stack,consumed,weight\n"
    "axe,\"Axe, small\",Weapons,1,false,1250.5\n"
    "007,Thé,Food,20,true,0.25\n";

TEST_F(Importer, ColumnsBecomeFieldsOrTypedProperties) {
  import(kClean);
  EXPECT_EQ(
      item("axe"),
      R"({"id":"axe","name":"Axe, small","category":"Weapons","stack":1,"properties":{"weight":1250.5}})");
  import(
      "id,code,dice,rare,big,maxUses\n7,007,1d4,YES,9007199254740993,3\n8,12,5,no,1,\n9,13,2d6,no,"
      "2,\n");
  EXPECT_EQ(
      item("7"),
      R"({"id":"7","name":"7","properties":{"big":9007199254740993,"code":"007","dice":"1d4","maxUses":3,"rare":true}})");
  EXPECT_TRUE(contains(item("007"), "Thé"));
}

TEST_F(Importer, ATableAsPeopleSaveItEqualsTheCleanOne) {
  const std::string clean = hash_of(kClean);
  for (
      const std::string_view variant :
      {"\xEF\xBB\xBFid,name,category,stack,consumed,weight\r\naxe,\"Axe, small\",Weapons,1,false,1250.5\r\n007,Thé,Food,20,true,0.25"sv,
       "id;name;category;stack;consumed;weight\naxe;Axe, small;Weapons;1;FALSE;1.250,5\n007;Thé;Food;20;TRUE;0,25\n"sv,
       "id\tname\tcategory\tstack\tconsumed\tweight\raxe\tAxe, small\tWeapons\t1\t0\t1,250.50\r007\tThé\tFood\t20\t1\t.25\r"sv,
       "Items for the autumn build,,,,,\n\n ID , Display "
       "Name,TYPE,Max_Stack,Consumable,Weight,,\n,,,,,\n# weapons\n"
       " axe , \"Axe, small\" ,Weapons,1.0,no,1 250.5,,\n\n007,Thé,Food,+20,yes,2.5E-1\n"sv,
       "sep=|\n---|DisplayName|Category|stackSize|consumed|WEIGHT\n007|Thé|Food|20|x|0.25\naxe|Axe, small|Weapons|1||1250.5\n"sv}) {
    EXPECT_EQ(hash_of(variant), clean) << variant;
  }
  EXPECT_EQ(hash_of("id,name,category,stack,consumed,weight\naxe,\"Axe, "
                    "small\",Weapons,1,false,1250.5\n007,Th\xE9,Food,20,true,0.25\n",
                    {{{.encoding = "windows-1252"}}}),
            clean);
}

TEST_F(Importer, JsonInEachUsualLayoutEqualsTheCleanTable) {
  const std::string_view axe =
      R"("name": "Axe, small", "type": "Weapons", "stack": "1", "properties": {"weight": 1250.5})";
  const std::string_view tea =
      R"("name": "Thé", "type": "Food", "stack": 20, "consumed": true, "weight": 0.25)";
  for (const char* layout :
       {R"([null, {{"id": "axe", {}}}, {{"id": "007", {}}}])",
        R"({{"axe": {{{}}}, "007": {{{}}}}})", "{{\"id\": \"axe\", {}}}\n{{\"id\": \"007\", {}}}\n",
        R"({{"version": 3, "rows": [{{"id": "axe", {}}}, {{"id": "007", {}}}]}})"}) {
    EXPECT_EQ(hash_of(fmt::format(fmt::runtime(layout), axe, tea), {}, "items.json"),
              hash_of(kClean))
        << layout;
  }
}

TEST_F(Importer, QuotesFollowRfc4180AndAllowAnInchMark) {
  import("id,name,description\nnail,5\" nail,\"He said \"\"ow\"\",\r\ntwice\"\n");
  EXPECT_EQ(item("nail"),
            R"({"id":"nail","name":"5\" nail","description":"He said \"ow\",\ntwice"})");
  EXPECT_TRUE(
      contains(problems("id,name\na,\"open\nb,\"closed\"\n"), "2:2: a cell opens with a quote"));
}

TEST_F(Importer, EveryProblemIsReportedByRowAndColumn) {
  EXPECT_EQ(
      problems("id,MaxStack,cost,consumed\nok,1,1,\n\nbad,0,lots,maybe\n,1,1,\nok,1,1,,spill\n"),
      fmt::format(R"(4:MaxStack: must be a whole number (1 to 1000000000), not 0
4:cost: must be a whole number, not "lots"
4:consumed: must be true or false, not "maybe"
5:id: "id" is required
6:5: "spill" is past the last header; put quotes round a cell that holds the separator, or give the column a header
6:id: item "ok" appears more than once; the first is at {}:2:id
)",
                  (scratch_ / "items.csv").string()));
}

TEST_F(Importer, ANumberThatReadsTwoWaysIsNeverGuessed) {
  EXPECT_EQ(
      problems("id,value\na,\"1,250\"\nb,3\n"),
      "2:value: \"1,250\" is 1250 with --decimal point, or 1.25 with --decimal comma; say which\n");
  EXPECT_TRUE(contains(problems("id;weight\na;1.250\n"), "--decimal"));
  import("id,value\na,\"1,250\"\n", {{.decimal = formats::DecimalMark::point }});
  import("id;weight\nb;1,250\nc;0,5\n");
  import("id,weight\nd,1.250\n");
  EXPECT_TRUE(contains(item("a"), R"("value":1250)"));
  EXPECT_TRUE(contains(item("b"), R"("weight":1.25})"));
  EXPECT_TRUE(contains(item("d"), R"("weight":1.25})"));
}

TEST_F(Importer, AFailedFormulaIsNeverAValue) {
  EXPECT_EQ(problems("id,weight\na,#DIV/0!\n#REF!,\n"),
            "2:weight: \"#DIV/0!\" is a formula's error; mend the formula\n"
            "3:id: \"#REF!\" is a formula's error; mend the formula\n");
}

TEST_F(Importer, ARowOfTotalsIsNoItemUnlessItDoesNotAddUp) {
  EXPECT_EQ(import("```csv\nid,value\na,１\nb,2\nTotal,3\n```\n").created, 2);
  EXPECT_EQ(import("id,value\na,1\nb,2\ntotal,4\n").created, 1);
}

TEST_F(Importer, BytesThatDoNotFitNameTheEncodingOption) {
  EXPECT_TRUE(contains(problems("id\na\nTh\xE9\n"),
                       "3:: this is not UTF-8 text; name its encoding, as in --encoding"));
  EXPECT_TRUE(contains(problems("i\0d\0\n\0"sv), "--encoding"));
}

TEST_F(Importer, ABlankCellResetsAndAnAbsentColumnLeavesAlone) {
  import(kClean);
  const importer::ImportReport report = import("id,stack,weight\naxe,,\n007,20,0.25\n");
  EXPECT_EQ(item("axe"), R"({"id":"axe","name":"Axe, small","category":"Weapons"})");
  EXPECT_EQ(std::tuple(report.created, report.updated, report.unchanged), std::tuple(0, 1, 1));
  EXPECT_EQ(report.tables.at(0).columns.at(1).blanks, 1);
}

TEST_F(Importer, OnlyTheFirstImportBringsItsOwnCategories) {
  const importer::ImportReport first = import("id,category\na,Scroll\nb,scrolls\nc,Gems\n");
  EXPECT_EQ(first.categories_added, (std::vector<std::string>{"Gems", "Scroll", "scrolls"}));
  ASSERT_EQ(first.warnings.size(), 1);
  EXPECT_TRUE(contains(first.warnings[0], R"("scrolls" looks like "Scroll")"));

  EXPECT_EQ(problems("id,category\nd,Gmes\n"),
            "2:category: there is no category \"Gmes\"; did you mean \"Gems\"? (--add-categories "
            "adds it)\n");
  import("id,category\nd,GEMS\n");
  EXPECT_TRUE(contains(item("d"), R"("category":"Gems")"));
  EXPECT_EQ(import("id,category\ne,Runes\n", {.add_categories = true}).categories_added,
            std::vector<std::string>{"Runes"});
}

TEST_F(Importer, DottedHeadersAndListsFillParts) {
  import(
      "id,Resist.Fire,cast.kind,cast.range,cures,stats.str\nrod,0.5,ICE,3,wet; "
      "Burning,2\nrock,,,,,\n");
  EXPECT_EQ(item("rod"),
            R"({"id":"rod","name":"rod","cures":["wet","burning"],"resist":{"fire":0.5},)"
            R"("properties":{"stats.str":2},"cast":{"kind":"ice","range":3}})");
  EXPECT_EQ(item("rock"), R"({"id":"rock","name":"rock"})");
  EXPECT_TRUE(contains(problems("id,cast.rnage\nrod,3\n"),
                       R"(2:cast.rnage: unknown key "rnage"; did you mean "range"?)"));
}

TEST_F(Importer, BlankCellsRemoveAPartOnlyIfTheTableHasAllOfIt) {
  import("id,cast.kind,cast.range\nrod,ice,5\n");
  import("id,cast.range\nrod,\nnew,\n");
  EXPECT_EQ(item("rod"), R"({"id":"rod","name":"rod","cast":{"kind":"ice"}})");
  EXPECT_EQ(item("new"), R"({"id":"new","name":"new"})");
  import("id,cast.kind\nrod,\n");
  EXPECT_EQ(item("rod"), R"({"id":"rod","name":"rod"})");
}

TEST_F(Importer, AnObjectInACellIsTheWholeValue) {
  import(
      R"([{"id": "a", "resist": {"fire": 1, "ice": 2}, "dice": {"n": 1, "d": 6}, "properties": {"kept": 1}}])",
      {}, "a.json");
  import(
      R"([{"id": "a", "resist": {"fire": 1}, "dice": {"d": 8}, "properties": {"note": "#N/A"}}])",
      {}, "a.json");
  EXPECT_EQ(
      item("a"),
      R"({"id":"a","name":"a","resist":{"fire":1},"properties":{"dice":{"d":8},"kept":1,"note":"#N/A"}})");
}

TEST_F(Importer, DataIsNotTakenForLayout) {
  EXPECT_EQ(import("id,name\ndate,Date\nfig,Fig\n").created, 2);
  EXPECT_TRUE(contains(problems("Weapon,Cost\nAxe,5\nKey,3\nBow,4\n"), "1:: no column holds ids"));
  EXPECT_EQ(import("id,name,flag\na,A,0\nb,B,1\ntotal,Total Recall,1\n").created, 3);
  import("id,name,levels,w\nc,\"Lucky\" coin,\"1,2\",0.5\nd,D,3,1.5\n");
  EXPECT_EQ(item("c"),
            R"({"id":"c","name":"\"Lucky\" coin","properties":{"levels":"1,2","w":0.5}})");
}

TEST_F(Importer, JsonGroupsAreNotTakenForItems) {
  EXPECT_EQ(
      import(R"({"data": {"axe": {"id": "axe"}, "bow": {"name": "Bow"}}})", {}, "a.json").created,
      2);
  EXPECT_TRUE(contains(item("bow"), "Bow"));
  EXPECT_TRUE(contains(
      problems(R"({"arms": {"axe": {"value": 1}}, "food": {"pie": {"value": 2}}})", {}, "a.json"),
      "cannot tell"));
}

TEST_F(Importer, CompetingColumnsAreNamedAndCanBeChosen) {
  const std::string_view table = "id,name,DisplayName,cost,price\na,slug,Shown,1,2\n";
  const importer::ImportReport report = import(table);
  EXPECT_EQ(item("a"),
            R"({"id":"a","name":"Shown","value":1,"properties":{"name":"slug","price":2}})");
  EXPECT_EQ(report.tables.at(0).columns.at(4).competed_for, "value");
  import(table, {{.columns = { { "value", { { { "Price" } } } } } }});
  EXPECT_TRUE(contains(item("a"), R"("value":2)"));
  EXPECT_TRUE(contains(problems("id,stack,Stack\na,1,2\n"), "are both stack"));
}

TEST_F(Importer, WithoutAnIdColumnIdsComeFromNames) {
  import("name,mass\nMiller's Knife (dull),1\n");
  EXPECT_TRUE(contains(item("millers_knife_dull"), "Miller's Knife"));
  EXPECT_TRUE(contains(problems("mass,length\n1,2\n"), "--column id=HEADER"));
}

TEST_F(Importer, ModesSayWhetherItemsMayBeNew) {
  import(kClean);
  EXPECT_EQ(problems("id\naxe\nbow\n", {.mode = protocol::ImportMode::create}),
            "2:id: item \"axe\" already exists, and the mode is create\n");
  EXPECT_EQ(problems("id\naxe\nbow\n", {.mode = protocol::ImportMode::update}),
            "3:id: item \"bow\" does not exist, and the mode is update\n");
}

TEST_F(Importer, ASummedPropertyMustBeANumberUnderAnyHeaderCase) {
  project_.call("inventory.set", R"({"patch": {"limit": {"property": "carryWeight", "max": 9}}})");
  EXPECT_TRUE(contains(problems("id,Carry Weight\na,1\nb,2\nc,heavy\n"),
                       "4:Carry Weight: must be a number"));
}

TEST_F(Importer, ProblemsInALongTableKeepTheirRows) {
  std::string table = "id,stack\n";
  for (int row = 2; row <= 5000; ++row)
    table += fmt::format("item{},{}\n", row, row % 2000 == 0 ? 0 : 1);
  EXPECT_EQ(problems(table),
            "2000:stack: must be a whole number (1 to 1000000000), not 0\n"
            "4000:stack: must be a whole number (1 to 1000000000), not 0\n");
}

TEST_F(Importer, SeveralFilesAreOneStep) {
  importer::import_files(project_,
                         {scratch_.write("a.csv", kClean), scratch_.write("b.tsv", "id\nbow\n"),
                          scratch_.write("hello.lua", "-- hi")},
                         {});
  EXPECT_EQ(
      project_.call("history.undo", "{}", "/steps"),
      R"([{"revision":1,"command":"import.apply","summary":"removed 3 items; removed script \"hello\""}])");
  const Error error = error_of(
      [&] { importer::import_files(project_, {scratch_.write("bad.lua", "\nx = = 1")}, {}); });
  EXPECT_TRUE(contains(error.message, "bad.lua"));
}

}  // namespace
}  // namespace satchel::testing
