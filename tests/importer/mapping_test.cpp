#include "tests/importer/fixture.h"

namespace satchel::testing {
namespace {

using Mapping = Importer;

TEST_F(Mapping, ColumnsAreRenamedScaledTranslatedAndDefaulted) {
  import(
      "Code,Grams,Use,Max,Price,Coin,Notes\na,250,Once,,3,GP,x\nb,\"1,500.5\",many,7,"
      "9007199254740993,cp,\n",
      mapped(R"(
tables:
  - ignore: Notes
    columns:
      id: Code
      properties.weight: {from: Grams, scale: 0.001}
      consumed: {from: Use, values: {once: true, many: false}}
      stack: {from: Max, default: 1}
      value: {from: Price, unit: {from: Coin, factors: {cp: 1, gp: 100}}}
      icon: {default: star})"));
  EXPECT_EQ(
      item("a"),
      R"({"id":"a","name":"a","stack":1,"value":300,"icon":"star","consumed":true,"properties":{"weight":0.25}})");
  EXPECT_EQ(
      item("b"),
      R"({"id":"b","name":"b","stack":7,"value":9007199254740993,"icon":"star","properties":{"weight":1.5005}})");
}

TEST_F(Mapping, WhatCannotBeScaledIsPlaced) {
  EXPECT_EQ(
      problems("id,Price,Coin\na,3,ep\nb,lots,gp\nc,\"1,250\",gp\n",
               mapped("tables: [{columns: {value: {from: Price, unit: {from: Coin, factors: {gp: "
                      "100}}}}}]")),
      "2:Coin: the mapping has no factor for the unit \"ep\"\n"
      "3:Price: must be a number that can be scaled, not \"lots\"\n"
      "4:Price: \"1,250\" is 1250 with --decimal point, or 1.25 with --decimal comma; say which\n");
}

TEST_F(Mapping, FiltersAndRangesChooseRowsAndKeepTheirNumbers) {
  const importer::ImportOptions options = mapped(
      "tables: [{last_row: 6, where: {Status: [live, beta]}, unless: {Cut: true}, others: ignore, "
      "columns: {id: id, stack: stack}}]");
  const std::string table =
      "id,Status,Cut,stack\na,Live,,1\nb,draft,,0\nc,BETA,yes,0\nd,beta,no,{}\n\ne,live,,0\n";
  EXPECT_EQ(problems(fmt::format(fmt::runtime(table), 0), options),
            "5:stack: must be a whole number (1 to 1000000000), not 0\n");
  EXPECT_EQ(import(fmt::format(fmt::runtime(table), 2), options).created, 2);
  EXPECT_EQ(item("d"), R"({"id":"d","name":"d","stack":2})");
}

TEST_F(Mapping, ALookUpJoinsAnotherTable) {
  scratch_.write("names.csv", "item_id,lang,text\n1,en,Axe\n1,fr,Hache\n2,fr,Arc\n");
  const auto with = [&](std::string_view more) {
    return mapped(
        fmt::format("tables: [{{columns: {{name: {{from: id, lookup: {{file: names.csv, key: "
                    "item_id, value: text{}}}}}}}}}]",
                    more));
  };
  EXPECT_TRUE(
      contains(problems("id\n1\n2\n", with("")), "3:item_id: \"1\" is here more than once"));
  EXPECT_TRUE(contains(problems("id\n1\n2\n", with(", where: {lang: en}")),
                       "3:id: \"2\" is not under \"item_id\""));
  import("id\n1\n2\n", with(", where: {lang: en}, optional: true"));
  EXPECT_EQ(item("1"), R"({"id":"1","name":"Axe"})");
  EXPECT_EQ(item("2"), R"({"id":"2","name":"2"})");
}

TEST_F(Mapping, PathsReachIntoJson) {
  import(R"({"books": [{"name": "junk", "rows": [{"id": "no"}]},
                       {"name": "gear", "rows": [{"slug": "axe", "cost": {"n": 2}, "desc": ["One.", "Two."]}]}]})",
         mapped("tables: [{rows_at: 'books[name=gear].rows', columns: {value: cost.n, description: "
                "desc}}]"),
         "a.json");
  EXPECT_EQ(
      item("axe"),
      R"({"id":"axe","name":"axe","description":"One.\nTwo.","value":2,"properties":{"cost":{"n":2}}})");
  EXPECT_TRUE(contains(problems(R"([{"id": "a", "cost": {"n": 2}}])",
                                mapped("tables: [{columns: {value: cost.m}}]"), "a.json"),
                       R"(there is no column "cost.m")"));
}

TEST_F(Mapping, FilesMergeByIdOnlyWhenAsked) {
  const std::vector files{scratch_.write("a.csv", "id,value\npie,3\naxe,9\n"),
                          scratch_.write("b.json", R"([{"id": "pie", "heal": 5}])")};
  EXPECT_TRUE(contains(error_of([&] { importer::import_files(project_, files, {}); }).message,
                       "is in two tables"));
  const importer::ImportOptions options =
      mapped("tables: [{file: a.csv}, {file: b.json, merge: true}]");
  EXPECT_EQ(importer::import_files(project_, {}, options).report.created, 2);
  EXPECT_EQ(item("pie"), R"({"id":"pie","name":"pie","value":3,"heal":5})");
  EXPECT_EQ(importer::import_files(project_, {}, options).report.unchanged, 2);
  EXPECT_TRUE(contains(problems("id\nx\n", options, "c.csv"), "no rules for this file"));
}

TEST_F(Mapping, ASavedOneRefusesChangedColumns) {
  for (const std::string_view name : {"saved.yaml", "saved.json"}) {
    import("Name,Cost,Drop Rate,a.b\nAxe,3,0.5,x\n", {.save_map = scratch_ / name});
    const std::string first = project_.hash();
    const importer::ImportOptions saved{.map = scratch_ / name};
    import("a.b;drop_rate;NAME;Cost\nx;0,5;Axe;3\n", saved, "copy.csv");
    EXPECT_EQ(project_.hash(), first);
    EXPECT_EQ(
        problems("Name,Price,Drop Rate,a.b\nAxe,3,0.5,x\n", saved),
        "1:: there is no column \"Cost\"\n"
        "1:Price: the mapping does not know this column; add it to `columns` or to `ignore`\n");
    EXPECT_EQ(problems("Name,Cost,Drop Rate,a.b\nAxe,3,often,x\n", saved),
              "2:Drop Rate: must be a number, as the mapping says, not \"often\"\n");
  }
  EXPECT_EQ(error_of([&] { import("id\na\n", {.save_map = scratch_ / "saved.yaml"}); }).code,
            ErrorCode::conflict);
}

TEST_F(Mapping, AMistakeInOneIsPlacedByLine) {
  EXPECT_TRUE(contains(problems("id\na\n", mapped("tables:\n  - colums: {}\n")),
                       R"(2:: unknown key "colums"; did you mean "columns"?)"));
  EXPECT_TRUE(contains(problems("id,w\na,1\n", mapped("tables: [{columns: {weight: w}}]")),
                       "write properties.weight"));
}

TEST_F(Mapping, RecipesReadInEachUsualSpelling) {
  import("id\nherb\nwater\npotion\n");
  for (
      const std::string_view table :
      {"id,inputs,outputs,energy\npotion,\"herb:3, water\",potion:2,1\n",
       "Ingredients;Result;Count;Energy;Notes\n3 herb|1x water;potion;2;1;hot\n",
       "recipe,inputs.herb,inputs.water,output,energy\npotion,3,1,potion x2,1\n",
       R"([{"inputs": [["herb", null, "herb"], ["water", "herb"]], "outputs": {"id": "potion", "count": 2}, "energy": 1}])"}) {
    import(table, {}, "recipes.txt");
    EXPECT_EQ(encode(project_.snapshot().get<Recipe>("potion", {}), true),
              R"({"id":"potion","inputs":{"herb":3,"water":1},"outputs":{"potion":2},"energy":1})")
        << table;
    project_.call("recipe.remove", R"({"id": "potion"})");
  }
  EXPECT_EQ(problems("id,inputs,outputs,tool\na,hreb,potion,pot\n", {}, "r.csv"),
            "1:tool: a table of recipes has no use for this column; name its field with --column, "
            "or pass it over with --ignore\n"
            "2:inputs: there is no item \"hreb\"; did you mean \"herb\"?\n");
}

TEST_F(Mapping, LootRowsAreGroupedByTable) {
  import("id\nshell\npearl\n");
  import(
      "table,item,weight,min,max,rolls,subtable\ncrab,shell,3,1,2,2,\nrare,pearl,,,,,\ncrab,,5,,,,"
      "\ncrab,,1,,,2,rare\n",
      {}, "loot.csv");
  EXPECT_EQ(
      encode(project_.snapshot().get<LootTable>("crab", {}), true),
      R"({"id":"crab","rolls":2,"nothing":5,"entries":[{"item":"shell","weight":3,"max":2},{"table":"rare"}]})");
  EXPECT_EQ(problems("table,item,weight,rolls\ncrab,shell,1,1\ncrab,perl,0,2\n", {}, "loot.csv"),
            "3:rolls: an earlier row of \"crab\" says 1\n3:weight: must be a whole number (1 to "
            "1000000000), not 0\n"
            "3:item: there is no item \"perl\"; did you mean \"pearl\"?\n");
}

TEST_F(Mapping, DeclaredPropertiesTypeTheirColumns) {
  project_.call("property.upsert", R"({"value": {"id": "SKU", "type": "text", "unique": true}})");
  project_.call("property.upsert", R"({"value": {"id": "parts", "type": "item", "list": true}})");
  project_.call("property.upsert",
                R"({"value": {"id": "tier", "type": "integer", "max": 3, "required": true}})");
  import("id,sku,Parts,Tier\na,12,\"b; a\",1\nb,13,,2\n");
  EXPECT_EQ(item("a"),
            R"({"id":"a","name":"a","properties":{"SKU":"12","parts":["b","a"],"tier":1}})");
  EXPECT_EQ(problems("id,sku,Parts,Tier\nc,12,z,4\nd,14,,\n"),
            "2:Tier: must be at most 3, not 4\n2:Parts: there is no item \"z\"\n"
            "2:sku: must be unique, but SKU = \"12\" is so in item \"a\", item \"c\"\n3:Tier: "
            "\"tier\" is required of every item\n");
}

TEST_F(Importer, ACellThatBreaksSeveralRulesIsOneProblem) {
  const importer::ImportOptions strict =
      mapped("tables: [{columns: {properties.weight: {from: weight, type: number}}}]");
  project_.call("inventory.set", R"({"patch": {"limit": {"property": "weight", "max": 9}}})");
  EXPECT_EQ(problems("id,weight\nkey,heavy\n", strict),
            "2:weight: must be a number, as the mapping says, not \"heavy\"\n");
  project_.call("property.upsert", R"({"value": {"id": "weight", "type": "number"}})");
  EXPECT_EQ(problems("id,weight\nkey,heavy\n", strict),
            "2:weight: must be a number, not \"heavy\"\n");
}

}  // namespace
}  // namespace satchel::testing
