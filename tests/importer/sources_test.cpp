#include "tests/importer/fixture.h"

namespace satchel::testing {
namespace {

class Sources : public Importer {
 protected:
  std::string revision() { return to_json(project_.ask({{"project.get"}}).root()["revision"]); }
  std::string row_of(std::string_view id) {
    return project_.call("item.get", fmt::format(R"({{"id": "{}"}})", id), "/source/row");
  }

  const importer::ImportOptions replace_{.mode = protocol::ImportMode::replace};
};

TEST_F(Sources, MovedRowsAreFollowedWithoutAStepOrANewHash) {
  import("id\na\nb\n");
  const std::string hash = project_.hash();
  EXPECT_EQ(import("id\nb\n\na\n").unchanged, 2);
  EXPECT_EQ(std::tuple(row_of("a"), revision(), project_.hash()), std::tuple("4", "1", hash));
  EXPECT_EQ(hash_of("id\na\nb\n", {}, "other.csv"), hash);
}

TEST_F(Sources, ARowThatVanishedIsListedUntilItIsReplacedAway) {
  import("id\na\nb\n");
  import("id\nc\n", {}, "more.csv");
  project_.call("item.upsert", R"({"value": {"id": "own"}})");
  for (int again = 0; again < 2; ++again) EXPECT_EQ(import("id\na\n").vanished.at(0).id, "b");
  EXPECT_EQ(import("id\na\n", replace_).removed, 1);
  EXPECT_EQ(project_.call("item.get", R"({"fields": ["id"]})", "/items"),
            R"([{"id":"a"},{"id":"c"},{"id":"own"}])");
  project_.call("history.undo");
  EXPECT_EQ(import("id\na\n", replace_).removed, 1);
}

TEST_F(Sources, ReplaceKeepsARowThatMovedToAnotherFile) {
  import("id\na\nb\n");
  import("id\nb\n", {}, "more.csv");
  EXPECT_EQ(import("id\na\n", replace_).removed, 0);
  EXPECT_EQ(import("id\n", replace_, "more.csv").removed, 1);
}

TEST_F(Sources, PruningRemovesWhatNoKnownFileGives) {
  project_.call("project.import",
                R"({"project": {"satchel": 1, "items": [{"id": "a"}, {"id": "gone"}]}})");
  import("id\nother\n", {}, "more.csv");
  EXPECT_EQ(import("id\na\n", {.prune = true}).removed, 1);
  EXPECT_EQ(project_.call("item.get", R"({"fields": ["id"]})", "/items"),
            R"([{"id":"a"},{"id":"other"}])");
}

TEST_F(Sources, ReplaceNamesTheUsersOfWhatItWouldRemove) {
  import("id\na\nkey\n");
  project_.call("scene.add", R"({"value": {"id": 9, "door": {"key": "key"}}})");
  const Error error = error_of([&] { import("id\na\n", replace_); });
  EXPECT_EQ(error.code, ErrorCode::in_use);
  EXPECT_TRUE(contains(error.message, R"(item "key" is used by object 9)"));
}

TEST_F(Sources, OnlyHandEditsThatAreLostAreListed) {
  import("id,value,weight\na,1,1\nb,1,1\n");
  project_.call(
      "item.batch",
      R"({"items": [{"id": "a", "value": 5, "heal": 2}, {"id": "b", "properties": {"note": "x"}}]})");
  const importer::ImportReport report = import("id,value,weight\na,1,2\nb,1,2\n");
  ASSERT_EQ(report.overwritten.size(), 1);
  EXPECT_EQ(encode(report.overwritten[0].fields), R"([{"field":"value","before":5,"after":1}])");
  EXPECT_TRUE(import("id,value,weight\na,7,2\nb,1,2\n").overwritten.empty());
}

TEST_F(Sources, ADryRunShowsFieldsAndChangesNothing) {
  import("id,value,weight\na,1,1\nb,1,1\n");
  const importer::ImportReport report = import("id,value,weight\nc,1,1\na,1,40\n",
                                               {.dry_run = true, .database = scratch_ / "game.db"});
  EXPECT_EQ(revision(), "1");
  ASSERT_EQ(report.changes.size(), 2);
  EXPECT_EQ(
      encode(report.changes[0]),
      R"({"kind":"item","id":"a","outcome":"updated","source":{"file":"items.csv","row":3},"fields":[{"field":"properties.weight","before":1,"after":40}]})");
}

TEST_F(Sources, TheyOutliveTheProcessAndAProjectImport) {
  {
    Driver first(store::file_storage(scratch_ / "p.db"));
    importer::import_files(first, {scratch_.write("items.csv", "id\na\nb\n")}, {});
    importer::import_files(first, {scratch_.write("items.csv", "id\nb\na\n")}, {});
  }
  Driver second(store::file_storage(scratch_ / "p.db"));
  second.call("project.import",
              R"({"project": {"satchel": 1, "items": [{"id": "a", "value": 1}, {"id": "b"}]}})");
  EXPECT_EQ(second.call("item.get", R"({"id": "a"})", "/source/row"), "3");
  EXPECT_EQ(importer::import_files(second, {scratch_.write("items.csv", "id\na\n")}, replace_)
                .report.removed,
            1);
}

TEST_F(Importer, MarkerAndTypeRowsAndFootnotesAreNotItems) {
  const std::string clean = hash_of("id,name,stack\naxe,Axe,1\nbow,Bow,2\n");
  for (const std::string_view variant :
       {"##var,id,name,,stack\n##type,int,string,,int\n##,Id,Name,remark,Most\ntest,axe,Axe,old,"
        "1\n,bow,Bow,,2\n",
        "id,name,stack\nstring,string,int\naxe,Axe,1\nbow,Bow,2\n",
        "id,name,stack\nUnique code,What it is called,Most "
        "held\nstring,string,int\naxe,Axe,1\nbow,Bow,2\n",
        "id,name,stack\naxe,Axe,1\nbow,Bow,2\n\nLast edited in March,,\nAsk before changing\n"}) {
    EXPECT_EQ(hash_of(variant), clean) << variant;
  }
  EXPECT_TRUE(contains(
      problems("id,name\naxe,Axe\n\nNot in the game yet,\nbow,Bow\n"),
      "4:id: this is text, not a record; start it with #, or end the table with --last-row 2"));
}

TEST_F(Importer, TotalsHeadingsAndCommentedRowsAreNotItems) {
  const std::string clean = hash_of("id,value\na,5\nb,6\nc,3\n");
  EXPECT_EQ(hash_of("id,value\na,5\nb,6\nSubtotal,11\nc,3\nErgebnis,3\nGrand Total:,14\n"), clean);
  EXPECT_EQ(hash_of("id,value\na,5\n//x,7\nb,6\n#y,8\nc,3\n"), clean);
  EXPECT_TRUE(contains(problems("id,weight\na,1\n\nid,heal\nc,30\n"),
                       "4:id: this looks like the header of another table"));
  EXPECT_TRUE(contains(problems("id,value\nWEAPONS,\na,1\n"), "2:id: this looks like a heading"));
  EXPECT_EQ(import("id,name\nstring,String\n#1,One\n").created, 2);
  EXPECT_EQ(import("id,rare\n#a,TRUE\n#b,0\n").created, 2);
  EXPECT_TRUE(contains(item("#b"), R"("rare":false)"));
}

TEST_F(Importer, AConflictMarkerIsReportedByLine) {
  EXPECT_EQ(problems("id,value\n<<<<<<< HEAD\na,1\n=======\na,2\n>>>>>>> other\n"),
            "2:: this is a git conflict marker; finish the merge\n");
  EXPECT_EQ(problems("[\n\n<<<<<<< HEAD\n{}\n]", {}, "a.json"),
            "3:: this is a git conflict marker; finish the merge\n");
}

TEST_F(Importer, AnApostropheMarksTextOnlyWhereItIsNeeded) {
  import("id,name,description\na,'=1+1,'Tis sharp\nb,\"'\"\" b \"\"\",\n");
  EXPECT_EQ(item("a"), R"({"id":"a","name":"=1+1","description":"'Tis sharp"})");
  EXPECT_EQ(item("b"), R"({"id":"b","name":" b "})");
}

}  // namespace
}  // namespace satchel::testing
