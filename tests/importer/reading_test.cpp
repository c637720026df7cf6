#include "base/json/hand_kept_json.h"
#include "base/text/text.h"
#include "tests/importer/fixture.h"

// Nothing in a file is misread or dropped without a word.
namespace satchel::testing {
namespace {

class Reading : public Importer {
 protected:
  std::string notes(std::string_view text, const importer::ImportOptions& options = {},
                    std::string_view name = "items.csv") {
    std::string all;
    for (const importer::TableReport& table : import(text, options, name).tables) {
      for (const std::string& note : table.notes) all += note + '\n';
    }
    return all;
  }
};

TEST_F(Reading, EachSlipAmongNumbersIsRefusedByItsCell) {
  const std::string_view table = "id,Range\na,4\nb,l2\nc,7\nd,\"n/a, ask\"\ne,9\nf,null\ng,\n";
  const std::string found = problems(table);
  EXPECT_EQ(std::ranges::count(found, '\n'), 2);
  EXPECT_TRUE(contains(found, R"(3:Range: "l2" is not a number, in a column of numbers)"));
  EXPECT_TRUE(contains(found, R"(5:Range: "n/a, ask" is not a number)"));
  EXPECT_TRUE(contains(found, R"(--text "Range", or with `type: text`)"));
}

TEST_F(Reading, BesideOneOrTwoNumbersOnlyAWordIsASlip) {
  EXPECT_TRUE(contains(problems("id,hit\na,4\nb,n/a\n"), R"(3:hit: "n/a" is not a number)"));
  EXPECT_TRUE(contains(notes("id,remark\na,4\nb,ask the boss\n"), "but 1 cell stayed text"));
}

TEST_F(Reading, TextCanBeAskedForByHeaderOrByRule) {
  const std::string_view table = "id,Max Hit\na,4\nb,2d6\nc,7\n";
  formats::TableRules by_header;
  by_header.text.emplace_back("max hit");
  import(table, {by_header});
  EXPECT_EQ(item("a"), R"({"id":"a","name":"a","properties":{"max_hit":"4"}})");
  EXPECT_EQ(
      hash_of(table,
              mapped("tables: [{columns: {properties.max_hit: {from: Max Hit, type: text}}}]")),
      project_.hash());
}

TEST_F(Reading, AValueFromTheMappingDoesNotMakeTheOtherCellsText) {
  import("id,hit,rare\na,4,yes\nb,n/a,\n", mapped(R"(
tables:
  - columns:
      properties.hit: {from: hit, values: {n/a: 0}}
      properties.rare: {from: rare, default: false})"));
  EXPECT_TRUE(contains(item("a"), R"({"hit":4,"rare":true})"));
  EXPECT_TRUE(contains(item("b"), R"({"hit":0,"rare":false})"));
}

TEST_F(Reading, OneCellThatDecidesAColumnsTypeIsNamed) {
  EXPECT_EQ(
      notes("id,tier\na,1\nb,02\nc,3\n"),
      "\"tier\" looks like numbers, but was read as text, because row 3 has a code or a list\n");
  EXPECT_TRUE(contains(notes(R"([{"id": "a", "hit": 1}, {"id": "b", "hit": "1d4"}])", {}, "a.json"),
                       R"("hit" holds numbers, but 1 cell stayed text)"));
  EXPECT_EQ(notes("id,tier,dice\na,1,1d4\nb,2,3\nc,3,2d6\n"), "");
}

TEST_F(Reading, ASavedMappingTypesEveryProperty) {
  const importer::ImportOptions saved{.map = scratch_ / "saved.yaml"};
  const std::string_view json =
      R"([{"id": "a", "hit": 1, "rare": true, "tag": "7", "parts": [1], "later": null}])";
  import(json, {.save_map = saved.map}, "a.json");
  const std::string text = read_file(*saved.map);
  for (const auto& [header, type] : {std::pair("hit", "number"),
                                     {"rare", "boolean"},
                                     {"tag", "text"},
                                     {"parts", "any"},
                                     {"later", "any"}})
    EXPECT_TRUE(contains(text, fmt::format(R"("{}","type":"{}")", header, type)));
  EXPECT_EQ(hash_of(json, saved, "a.json"), project_.hash());
  EXPECT_TRUE(
      contains(problems(replace_all(json, "\"hit\": 1", "\"hit\": \"1O\""), saved, "a.json"),
               "hit: must be a number, as the mapping says"));
}

TEST_F(Reading, ASavedMappingKeepsTextAndStillRefusesSlipsInAColumnThatWasEmpty) {
  formats::TableRules rules;
  rules.text.emplace_back("dice");
  import("id,dice,luck\na,1,\nb,2,\nc,1d4,\n", {.table = rules, .save_map = scratch_ / "m.yaml"});
  const importer::ImportOptions saved{.map = scratch_ / "m.yaml"};
  EXPECT_TRUE(contains(problems("id,dice,luck\na,1,5\nb,2,S\nc,3,6\n", saved), "3:luck: \"S\""));
  import("id,dice,luck\na,1,5\n", saved);
  EXPECT_TRUE(contains(item("a"), R"({"dice":"1","luck":5})"));
}

TEST_F(Reading, ColumnsThatWentNowhereAreNamed) {
  EXPECT_EQ(notes("id,Status,Owner,Todo\na,live,kim,\n",
                  mapped("tables: [{others: ignore, where: {Status: live}, columns: {id: id}}]")),
            "passed over 2 columns: Owner, Todo\n");
  EXPECT_EQ(notes("id,stack,scratch\na,1,x\n", {{{.last_column = "B"}}}),
            "passed over 1 outlying column: C\n");
  EXPECT_EQ(
      notes(
          R"([{"inputs": [{"id": "a", "count": 2, "chance": 0.5}], "outputs": "a", "notes": "x"}])",
          {}, "recipes.json"),
      "passed over 1 column: notes\npassed over 1 key: inputs.chance\n");
}

TEST_F(Reading, JsonMembersThatNoRuleReadAreNamed) {
  EXPECT_EQ(
      notes(R"({"version": 2, "items": [{"id": "a"}], "tags": ["x"], "none": []})", {}, "a.json"),
      "passed over 2 other members: version, tags\n");
  const std::string_view sheets = R"({"sheets": [
      {"name": "items", "lines": [{"id": "a"}]}, {"name": "food", "lines": [{"id": "b"}]},
      {"name": "words", "lines": [{"key": "a", "text": "Axe"}, {"key": "b", "text": "Bun"}]},
      {"name": "music", "lines": [{"id": "c"}]}]})";
  EXPECT_EQ(notes(sheets, mapped(R"(
tables:
  - sheet: items
    columns: {name: {from: id, lookup: {sheet: words, key: key, value: text}}}
  - sheet: food)"),
                  "game.cdb"),
            "passed over 1 other member: sheets[name=music]\n");
}

TEST_F(Reading, HandKeptJsonEqualsTheStrictFile) {
  const std::string strict =
      hash_of(R"([{"id": "a", "name": "http://x /* y */ \" ,]", "cures": ["wet"]}])", {}, "a.json");
  const std::string_view kept = R"(// Don't "sort" these.
[ /* one,
  two */ {"id": "a", "name": "http://x /* y */ \" ,]", "cures": ["wet",],/**/}, // last
] // end)";
  for (const std::string_view name : {"a.json", "a.jsonc", "a.txt", "a"})
    EXPECT_EQ(hash_of(kept, {}, name), strict) << name;
  EXPECT_EQ(import("// first\n{\"id\": \"a\",} // one\n{\"id\": \"b\"}\n", {}, "a.jsonl").created,
            2);
}

TEST_F(Reading, CommentsMoveNoLineAndExcuseNoMistake) {
  EXPECT_TRUE(contains(problems("[/* a\nb */\n{\"id\": \"a\" \"b\"},\n]", {}, "a.json"),
                       "3:: this is not JSON"));
  const Error error =
      error_of([&] { import("[ // a\n/*\n*/ {\"id\": \"a\", \"stack\": 0},]", {}, "a.json"); });
  EXPECT_EQ(error.problems.at(0).line, 3);
  for (const char* bad : {"[,]", "[1,,]", "{\"a\":,}", "[1] /* open", "[1/**/2]", "[1],"})
    EXPECT_EQ(error_of([&] { parse_hand_kept_json(bad); }).code, ErrorCode::invalid) << bad;
  EXPECT_TRUE(project_.workspace().execute(R"({"command": "item.get",})").error);
}

TEST_F(Reading, AnUnknownExtensionIsRefusedUnlessTheRulesSayHowToReadIt) {
  const std::string_view settings = R"({"folders": ["."], "types": [{"id": 1, "name": "Door"}]})";
  EXPECT_TRUE(contains(problems(settings, {}, "game.editor-project"),
                       R"(".editor-project" is not a kind of file that Satchel reads)"));
  EXPECT_TRUE(contains(problems("id\na\n", {}, "items.toml"), "--delimiter"));
  EXPECT_EQ(import("id\na\n", {{{.delimiter = formats::Delimiter::comma}}}, "items.dat").created,
            1);
  EXPECT_EQ(import(R"([{"id": "b"}])", {{{.rows_at = "$"}}}, "more.dat").created, 1);
  EXPECT_EQ(import("id\nc\n", {}, "ITEMS.CSV").created, 1);
  EXPECT_EQ(hash_of(project_.call("project.export", "{}", "/project"), {}, "project.bak"),
            project_.hash());
}

TEST_F(Reading, ATableOfSomethingElseIsNotTakenForItems) {
  for (const auto& [name, text, kind] :
       {std::tuple("DT_QuestData_v2.csv", "id,name\nq,Rats\n", "quests"),
        {"sheet1.csv", "id,name,Quest Giver,objective\nq,Rats,Ann,kill\n", "quests"},
        {"monsters.csv", "id,hp,weight\nrat,3,1\n", "enemies"},
        {"game.json", R"({"v": 1, "enemies": [{"id": "rat"}]})", "enemies"},
        {"strings.csv", "key,value\nok,1\n", "strings"},
        {"ui.csv", "key,en,de\nok,Yes,Ja\n", "strings"}}) {
    EXPECT_TRUE(contains(problems(text, {}, name),
                         fmt::format("a table of {}, not items; leave it out or, if its rows are "
                                     "items, say so with --kind items",
                                     kind)));
    formats::TableRules rules;
    rules.kind = formats::RowKind::items;
    EXPECT_NE(hash_of(text, {rules}, name), project_.hash());
  }
}

TEST_F(Reading, TablesOfItemsRaiseNoAlarm) {
  for (const auto& [name, text] : {std::pair("weapons.csv", "id,name,damage,en,de\na,A,1,x,y\n"),
                                   {"snacks.csv", "id,hp,xp\na,1,2\n"},
                                   {"quest_items.csv", "id,giver,reward\na,Ann,x\n"},
                                   {"monster_parts.csv", "id,name\na,Fang\n"},
                                   {"strings.csv", "id,price,weight\na,1,2\n"},
                                   {"chests.csv", "id,loot,drops,stack\na,x,y,1\n"}})
    EXPECT_NE(hash_of(text, {}, name), project_.hash()) << name;
}

TEST_F(Reading, ANewerOrTranslatedFormulaErrorIsRefusedInText) {
  EXPECT_EQ(std::ranges::count(problems("id,note\na,#CALC!\nb,#WERT!\nc,#1!\n"), '\n'), 2);
}

}  // namespace
}  // namespace satchel::testing
