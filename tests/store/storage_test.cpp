#include <fmt/format.h>

#include <fstream>

#include "base/os/parallel.h"
#include "sqlite/sqlite.h"
#include "tests/support.h"

namespace satchel::testing {
namespace {

class ProjectFileOnDisk : public ::testing::Test {
 protected:
  static void add(Driver& project, std::string_view id) {
    project.call("item.upsert", fmt::format(R"({{"value": {{"id": "{}"}}}})", id));
  }

  static void make(const fs::path& path, std::initializer_list<std::string_view> ids) {
    Driver project(store::file_storage(path));
    for (const std::string_view id : ids) add(project, id);
  }

  static std::string ids_in(Driver& project) {
    std::string ids;
    project.snapshot().for_each<Item>([&](const Item& item) { ids += item.id; });
    return ids;
  }
  static std::string ids_in(const fs::path& path) {
    Driver project(store::file_storage(path));
    return ids_in(project);
  }

  void expect_refused_untouched(std::string_view cause) {
    const std::string before = read_file(path_);
    Driver project(store::file_storage(path_));
    const Error error = error_of([&] { add(project, "new"); });
    EXPECT_EQ(error.code, ErrorCode::unavailable);
    EXPECT_TRUE(contains(error.message, cause));
    EXPECT_EQ(read_file(path_), before);
  }

  Scratch scratch_;
  fs::path path_ = scratch_ / "p.db";
};

TEST_F(ProjectFileOnDisk, IsCreatedOnlyByAnEditThatChangesSomething) {
  Driver project(store::file_storage(path_));
  project.call("item.get");
  project.call("history.list");
  project.call("rules.set", R"({"profile": "adventure"})");
  EXPECT_TRUE(project.attempt("item.upsert", R"({"value": {}})").error);
  EXPECT_FALSE(fs::exists(path_));
  add(project, "a");
  EXPECT_TRUE(fs::exists(path_));
}

TEST_F(ProjectFileOnDisk, HistoryReachesBackAcrossCheckpoints) {
  constexpr int kEdits = 300;
  {
    Driver project(store::file_storage(path_));
    for (int edit = 0; edit < kEdits; ++edit) {
      project.call(
          "item.upsert",
          fmt::format(R"({{"value": {{"id": "a", "value": {}, "description": "{:x<2000}"}}}})",
                      edit, ""));
    }
  }
  EXPECT_GT(sqlite::Database(path_, false).integer("SELECT revision FROM checkpoint"), kEdits / 2);
  Driver(store::file_storage(path_))
      .call("history.undo", fmt::format(R"({{"steps": {}}})", kEdits - 6));
  EXPECT_EQ(Driver(store::file_storage(path_)).call("item.get", R"({"id": "a"})", "/item/value"),
            "5");
}

TEST_F(ProjectFileOnDisk, ATrimmedHistoryAgreesWithAnUntrimmedOneAsFarAsItReaches) {
  Dice dice(1);
  Driver whole;
  for (int step = 0; step < 150; ++step) {
    Driver trimmed(store::file_storage(path_));
    const std::string_view command = dice.pick({"item.upsert", "item.upsert", "history.undo",
                                                "history.undo", "history.redo", "history.trim"});
    if (command == "history.trim") {
      trimmed.call(command, dice.fill(R"({"keep": <0..4>})"));
      continue;
    }
    const std::string params =
        command == "item.upsert" ? fmt::format(R"({{"value": {{"id": "{}"}}}})", step) : "{}";
    const std::optional<Error> refusal = trimmed.attempt(command, params).error;
    ASSERT_TRUE(!refusal || refusal->code == ErrorCode::conflict) << refusal->message;
    if (!refusal) whole.call(command, params);
    ASSERT_EQ(trimmed.hash(), whole.hash()) << step;
    ASSERT_EQ(trimmed.call("history.list", "{}", "/redo"),
              whole.call("history.list", "{}", "/redo"));
  }
}

TEST_F(ProjectFileOnDisk, TrimmingShrinksTheFileAndSavesStillFollowRenames) {
  {
    Driver project(store::file_storage(path_));
    add(project, "old");
    project.call("play.start");
    project.call("play.give", R"({"item": "old"})");
    project.call("play.save", R"({"name": "s"})");
    project.call("item.rename", R"({"from": "old", "to": "new"})");
    for (int edit = 0; edit < 20; ++edit)
      project.call("item.upsert",
                   fmt::format(R"({{"value": {{"id": "a", "description": "{:x<20000}"}}}})", edit));
  }
  const std::uintmax_t before = fs::file_size(path_);
  Driver(store::file_storage(path_)).call("history.trim", R"({"keep": 1})");
  EXPECT_LT(fs::file_size(path_), before / 4);
  Driver project(store::file_storage(path_));
  project.call("play.load", R"({"name": "s"})");
  EXPECT_EQ(project.call("play.state", "{}", "/player/items"), R"({"new":1})");
  project.call("history.undo");
  EXPECT_EQ(error_of([&] { project.call("history.undo"); }).code, ErrorCode::conflict);
  EXPECT_EQ(error_of([&] { project.call("project.at", R"({"revision": 1})"); }).code,
            ErrorCode::not_found);
}

TEST_F(ProjectFileOnDisk, EditsFromManyThreadsAreAllKept) {
  {
    Driver project(store::file_storage(path_));
    parallel_for(400, 8, [&](std::size_t index) { add(project, std::to_string(index)); });
  }
  Driver project(store::file_storage(path_));
  EXPECT_EQ(project.snapshot().count(kItems), 400);
  project.call("history.undo", R"({"steps": 400})");
  EXPECT_EQ(project.hash(), Project().hash().hex());
}

TEST_F(ProjectFileOnDisk, AForeignFileIsRefusedAndUntouched) {
  scratch_.write("p.db", "id,name\naxe,Axe\n");
  expect_refused_untouched("not a Satchel project");
  fs::remove(path_);
  sqlite::Database(path_, true).run_script("CREATE TABLE players (name)");
  expect_refused_untouched("not a Satchel project");
}

TEST_F(ProjectFileOnDisk, ALaterFormatIsRefusedAndUntouched) {
  make(path_, {"a"});
  sqlite::Database(path_, false).run_script("PRAGMA user_version = 99");
  expect_refused_untouched("upgrade Satchel");
}

TEST_F(ProjectFileOnDisk, DamageIsRefusedAndUntouched) {
  make(path_, {"findable", "b"});
  const std::string whole = read_file(path_);
  std::string flipped = whole;
  flipped[flipped.find("ifindable") + 2] ^= 1;
  scratch_.write("p.db", flipped);
  expect_refused_untouched("damaged");
  scratch_.write("p.db", whole.substr(0, whole.size() / 2));
  expect_refused_untouched("damaged");
  scratch_.write("p.db", whole);
  sqlite::Database(path_, false).run_script("DELETE FROM log WHERE revision = 1");
  expect_refused_untouched("damaged");
}

// After one edit the file is at rest; after several, they are still in the write-ahead log.
TEST_F(ProjectFileOnDisk, BeingSwappedOrOverwrittenIsNoticed) {
  for (const std::string_view edits : {"a", "abc"}) {
    for (const bool in_place : {false, true}) {
      fs::remove(path_);
      make(scratch_ / "other.db", {"x"});
      {
        Driver project(store::file_storage(path_));
        for (const char id : edits) add(project, {&id, 1});
        if (in_place) {
          std::ofstream(path_, std::ios::binary) << read_file(scratch_ / "other.db");
        } else {
          fs::rename(path_, scratch_ / "moved.db");
          fs::copy_file(scratch_ / "other.db", path_);
        }
        add(project, "y");
        EXPECT_EQ(ids_in(project), "xy");
      }
      EXPECT_EQ(ids_in(path_), "xy");
      EXPECT_EQ(ids_in(scratch_ / "moved.db"), edits);
    }
  }
}

TEST_F(ProjectFileOnDisk, ALogLeftByACrashIsNotReplayedIntoARestoredFile) {
  make(path_, {"a"});
  const std::string backup = read_file(path_);
  std::string log;
  {
    Driver project(store::file_storage(path_));
    for (const char* id : {"b", "c", "d"}) add(project, id);
    log = read_file(scratch_ / "p.db-wal");
  }
  scratch_.write("p.db", backup);
  scratch_.write("p.db-wal", log);
  EXPECT_EQ(ids_in(path_), "a");
  EXPECT_EQ(read_file(path_), backup);
}

TEST_F(ProjectFileOnDisk, AJournalLeftByACrashIsPlayedOnlyIntoItsOwnFile) {
  make(path_, {"a"});
  const std::string backup = read_file(path_);
  make(path_, {"b", "c"});
  const std::string before = read_file(path_);
  std::string half_written;
  std::string journal;
  {
    // Too much for SQLite's cache, so that it writes to the file before the commit.
    const std::unique_ptr<store::Storage> storage = store::file_storage(path_);
    storage->load();
    storage->put(store::SideTable::saves, "big", std::string(4 << 20, 'x'));
    half_written = read_file(path_);
    journal = read_file(scratch_ / "p.db-journal");
    storage->rollback();
  }
  ASSERT_NE(half_written, before);
  for (const auto& [found, left] : {std::pair(half_written, before), {backup, backup}}) {
    scratch_.write("p.db", found);
    scratch_.write("p.db-journal", journal);
    EXPECT_EQ(ids_in(path_), left == backup ? "a" : "abc");
    EXPECT_EQ(read_file(path_), left);
  }
}

TEST_F(ProjectFileOnDisk, AnotherProgramsCheckpointLosesNothing) {
  Driver project(store::file_storage(path_));
  for (const char* id : {"a", "b"}) add(project, id);
  project.call("item.upsert", fmt::format(R"({{"value": {{"id": "c", "description": "{}"}}}})",
                                          std::string(20'000, 'x')));
  sqlite::Database reader(path_, false);
  reader.run_script("BEGIN; SELECT count(*) FROM log");
  add(project, "d");
  sqlite::Database(path_, false).run_script("PRAGMA wal_checkpoint");
  add(project, "e");
  EXPECT_EQ(ids_in(project), "abcde");
}

TEST_F(ProjectFileOnDisk, BeingDeletedIsNoticedButBeingTouchedLosesNothing) {
  Driver project(store::file_storage(path_));
  for (const char* id : {"a", "b", "c"}) add(project, id);
  fs::last_write_time(path_, fs::last_write_time(path_) + std::chrono::hours(1));
  EXPECT_EQ(ids_in(project), "abc");
  fs::remove(path_);
  add(project, "d");
  EXPECT_EQ(ids_in(path_), "d");
}

}  // namespace
}  // namespace satchel::testing
