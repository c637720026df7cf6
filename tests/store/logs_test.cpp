#include <fmt/format.h>

#include <fstream>

#include "sqlite/sqlite.h"
#include "store/backup.h"
#include "tests/support.h"

namespace satchel::testing {
namespace {

constexpr std::size_t kPageSize = 4096;

// What a crash leaves: a file, and a journal or a write-ahead log.
struct Remains {
  std::string file;
  std::string suffix;
  std::string log;
};

// The states of a project are told apart by the names of their saves.
class Logs : public ::testing::Test {
 protected:
  static std::unique_ptr<store::Storage> open(const fs::path& path) {
    std::unique_ptr<store::Storage> storage = store::file_storage(path);
    storage->load();
    return storage;
  }

  static void save(store::Storage& storage, const std::string& name, std::size_t size = 1) {
    storage.put(store::SideTable::saves, name, std::string(size, 'x'));
    storage.commit({});
  }

  static std::string saves_in(store::Storage& storage) {
    return fmt::format("{}", fmt::join(storage.names(store::SideTable::saves), ""));
  }

  // The file after one edit for each letter.
  std::string edited(const std::string& file, std::string_view names) {
    const fs::path path = scratch_.write("other.db", file);
    for (const char name : names) save(*open(path), {name});
    return read_file(path);
  }

  // The file as a version of Satchel that had no seals would have left it.
  std::string unsealed(const std::string& file) {
    const fs::path path = scratch_.write("other.db", file);
    sqlite::Database(path, false).run_script("DROP TABLE seal; VACUUM");
    return read_file(path);
  }

  std::string backup_of(const std::string& file) {
    store::back_up(scratch_.write("other.db", file), scratch_ / "backup.db");
    return read_file(scratch_ / "backup.db");
  }

  // A crash just before the journal of this commit would be deleted.
  Remains crash_at_end_of(const std::function<void()>& commit) {
    fs::remove(scratch_ / "kept");
    fs::create_hard_link(scratch_ / "p.db-journal", scratch_ / "kept");
    commit();
    return {read_file(path_), "-journal", read_file(scratch_ / "kept")};
  }

  Remains crash_while_saving(const std::string& file, const std::string& name) {
    const std::unique_ptr<store::Storage> storage = open(scratch_.write("p.db", file));
    storage->put(store::SideTable::saves, name, "x");
    return crash_at_end_of([&] { storage->commit({}); });
  }

  Remains crash_now() { return {read_file(path_), "-wal", read_file(scratch_ / "p.db-wal")}; }

  std::string saves_after(const Remains& crash, const std::string& file_found) {
    scratch_.write("p.db", file_found);
    scratch_.write("p.db" + crash.suffix, crash.log);
    return saves_in(*open(path_));
  }

  void expect_set_aside(const Remains& crash, const std::string& file, std::string_view saves) {
    const fs::path orphan = scratch_ / ("p.db" + crash.suffix + ".orphaned");
    fs::remove(orphan);
    EXPECT_EQ(saves_after(crash, file), saves);
    EXPECT_TRUE(fs::exists(orphan) && read_file(orphan) == crash.log) << saves;
  }

  Scratch scratch_;
  fs::path path_ = scratch_ / "p.db";
};

// A power cut can keep any of the pages that were written, and lose the others.
std::string torn(std::string before, const std::string& after, Dice& dice) {
  before.resize(after.size());
  for (std::size_t page = 0; page < after.size(); page += kPageSize) {
    if (dice.one_in(2)) before.replace(page, kPageSize, after, page, kPageSize);
  }
  return before;
}

TEST_F(Logs, AJournalUndoesItsOwnFileHoweverMuchWasWritten) {
  Dice dice(1);
  for (const std::string& before : {edited("", "a"), unsealed(edited("", "a"))}) {
    const Remains crash = crash_while_saving(before, "b");
    for (int attempt = 0; attempt < 16; ++attempt) {
      EXPECT_EQ(saves_after(crash, torn(before, crash.file, dice)), "a");
      EXPECT_EQ(read_file(path_), before);
    }
  }
}

TEST_F(Logs, AJournalIsNotPlayedIntoAFileWhoseChangeCounterCoincides) {
  const std::string before = edited("", "a");
  const Remains crash = crash_while_saving(before, "b");
  expect_set_aside(crash, edited("", "x"), "x");
  expect_set_aside(crash, edited("", "xy"), "xy");
  expect_set_aside(crash, unsealed(edited("", "x")), "x");
  expect_set_aside(crash, edited(before, "c"), "ac");
  expect_set_aside(crash, backup_of(before), "a");
}

TEST_F(Logs, TheJournalOfAFirstEditEmptiesOnlyItsOwnFile) {
  const Remains crash = crash_while_saving("", "a");
  for (std::size_t size = 0; size <= crash.file.size(); size += kPageSize)
    EXPECT_EQ(saves_after(crash, crash.file.substr(0, size)), "");
  expect_set_aside(crash, backup_of(edited("", "xy")), "xy");
}

TEST_F(Logs, AWriteAheadLogIsPlayedOnlyIntoTheStatesThatItContinues) {
  const auto copy_while_logging = [&](store::Storage& storage, const fs::path& path) {
    sqlite::Database(path, false).run_script("PRAGMA wal_checkpoint");
    return std::pair(read_file(path), saves_in(storage));
  };
  std::unique_ptr<store::Storage> other = open(scratch_ / "q.db");
  for (const char* name : {"x", "y", "z"}) save(*other, name);
  const auto [foreign, foreign_saves] = copy_while_logging(*other, scratch_ / "q.db");

  std::unique_ptr<store::Storage> storage = open(path_);
  for (const char* name : {"a", "b"}) save(*storage, name);
  const auto [earlier, earlier_saves] = copy_while_logging(*storage, path_);
  save(*storage, "c");
  copy_while_logging(*storage, path_);
  for (const char* name : {"d", "e"}) save(*storage, name);
  const Remains crash = crash_now();
  const std::string checkpointed = copy_while_logging(*storage, path_).first;
  storage.reset();

  EXPECT_EQ(saves_after(crash, crash.file), "abcde");
  Dice dice(1);
  for (int attempt = 0; attempt < 8; ++attempt)
    EXPECT_EQ(saves_after(crash, torn(crash.file, checkpointed, dice)), "abcde");
  expect_set_aside(crash, foreign, foreign_saves);
  expect_set_aside(crash, earlier, earlier_saves);
}

TEST_F(Logs, WhatACrashOfAnEarlierVersionLeftIsPlayed) {
  const std::string before = unsealed(edited("", "a"));
  const std::string edit =
      "BEGIN; PRAGMA user_version = 1; UPDATE shelves SET name = name || 'b' WHERE name = 'a'";
  std::optional<sqlite::Database> earlier(std::in_place, scratch_.write("p.db", before), false);
  earlier->run_script(edit);
  const Remains with_journal = crash_at_end_of([&] { earlier->run_script("COMMIT"); });
  earlier.reset();
  EXPECT_EQ(saves_after(with_journal, with_journal.file), "a");

  earlier.emplace(path_, false).run_script("PRAGMA journal_mode = WAL; " + edit + "; COMMIT");
  const Remains with_log = crash_now();
  earlier.reset();
  EXPECT_EQ(saves_after(with_log, with_log.file), "ab");

  // The first seal is then only in the log.
  scratch_.write("p.db", with_log.file);
  scratch_.write("p.db-wal", with_log.log);
  std::unique_ptr<store::Storage> storage = open(path_);
  save(*storage, "c");
  const Remains again = crash_now();
  storage.reset();
  EXPECT_EQ(saves_after(again, again.file), "abc");
}

TEST_F(Logs, AnOpenFileThatIsOverwrittenByACopyOfItselfIsNoticed) {
  const std::unique_ptr<store::Storage> storage = open(path_);
  for (const char* name : {"a", "b"}) save(*storage, name);
  const std::string copy = read_file(path_);
  save(*storage, "c", 1 << 20);  // Enough for a checkpoint.
  ASSERT_FALSE(storage->was_replaced());
  std::ofstream(path_, std::ios::binary) << copy;
  EXPECT_TRUE(storage->was_replaced());
  storage->load();
  EXPECT_EQ(saves_in(*storage), "a");
}

}  // namespace
}  // namespace satchel::testing
