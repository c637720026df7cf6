#include <fmt/format.h>

#include "base/os/random_access_file.h"
#include "sqlite/logs.h"
#include "sqlite/sqlite.h"
#include "store/chunks.h"
#include "store/project_lock.h"
#include "store/storage.h"

namespace satchel::store {
namespace {

using sqlite::Blob;

constexpr std::int64_t kApplicationId = 0x5341'5443;  // "SATC"
constexpr std::int64_t kFormatVersion = 2;

constexpr std::string_view kSchema = R"(
CREATE TABLE chunks (id INTEGER PRIMARY KEY, checksum INTEGER NOT NULL, data BLOB NOT NULL) STRICT;
CREATE TABLE log (
  revision INTEGER PRIMARY KEY, undo_top INTEGER NOT NULL, redo_top INTEGER NOT NULL,
  edit INTEGER NOT NULL, reversed INTEGER NOT NULL, command TEXT NOT NULL, summary TEXT NOT NULL,
  renames BLOB NOT NULL, hash TEXT NOT NULL,
  first_chunk INTEGER NOT NULL, last_chunk INTEGER NOT NULL) STRICT;
CREATE TABLE checkpoint (
  revision INTEGER PRIMARY KEY, first_chunk INTEGER NOT NULL, last_chunk INTEGER NOT NULL) STRICT;
CREATE TABLE shelves (
  shelf INTEGER, name TEXT, checksum INTEGER NOT NULL, data BLOB NOT NULL,
  PRIMARY KEY (shelf, name)) STRICT;
)";

// Opening replays the log from the checkpoint. A new one is written when that would take twice
// as long as reading the content afresh, so its cost is spread over the edits that earned it.
constexpr std::size_t kReplayAllowance = 128 << 10;
constexpr std::size_t kReplayCostOfEntry = 200;

// A switch changes a few bytes of the header and nothing else, so it needs no journal. Going by way
// of MEMORY keeps SQLite from writing one, which would have no seal to say whose it is.
constexpr const char* kStartLogging = "PRAGMA journal_mode = MEMORY; PRAGMA journal_mode = WAL";
constexpr const char* kStopLogging = "PRAGMA journal_mode = MEMORY";

std::int64_t checksum_of(std::string_view bytes) {
  return static_cast<std::int64_t>(Digest::of(bytes).low);
}

std::int64_t number_of(SideTable table) { return static_cast<std::int64_t>(table); }

struct ChunkRange {
  std::int64_t first = 1;
  std::int64_t last = 0;
};

// A lone edit uses a rollback journal, which writes new pages once and leaves one whole file that
// is safe to copy or swap. A run of edits switches to a write-ahead log, which syncs once for each
// commit, and rest() switches back.
class FileStorage final : public Storage {
 public:
  explicit FileStorage(fs::path path) : path_(std::move(path)) {}
  ~FileStorage() override {
    if (database_ && was_replaced()) abandon();
    FileStorage::rest();
  }

  Head load() override {
    if (database_) abandon();
    has_schema_ = false;
    replay_cost_ = 0;
    recent_commits_ = 0;
    stamp_ = FileStamp::of(path_);
    sqlite::set_foreign_logs_aside(path_);
    if (!stamp_) return {};
    try {
      open(false);
      Head head = has_schema_ ? replay() : Head();
      remember_file();
      return head;
    } catch (...) {
      if (database_) database_->close_without_checkpoint();
      database_.reset();
      throw;
    }
  }

  bool exists() const override { return has_schema_; }

  bool was_replaced() override {
    const auto now = FileStamp::of(path_);
    if (now == stamp_) return false;
    // Giving up a log that holds commits needs better evidence than a new timestamp.
    return !(logging_ && now && now->same_file(*stamp_) && is_still_ours());
  }

  LogEntry entry(std::int64_t revision) override {
    auto row = database_->query(
        "SELECT undo_top, redo_top, edit, reversed, command, summary, renames FROM log "
        "WHERE revision = ?",
        revision);
    if (!row.next()) throw damaged("a step of its history is missing");
    LogEntry found{{revision, row.integer(0), row.integer(1)},
                   row.integer(2),
                   row.integer(3) != 0,
                   std::string(row.bytes(4)),
                   std::string(row.bytes(5))};
    unpack_renames(row.bytes(6), found.renames);
    return found;
  }

  ChangeSet changes(std::int64_t edit) override {
    auto row = database_->query("SELECT first_chunk, last_chunk FROM log WHERE revision = ?", edit);
    if (!row.next()) throw damaged("a step of its history is missing");
    ChangeSet all;
    read_chunks({row.integer(0), row.integer(1)},
                [&](std::string_view chunk) { unpack_chunk(std::string(chunk), all); });
    return all;
  }

  std::vector<Rename> renames_after(std::int64_t revision) override {
    std::vector<Rename> renames;
    if (!has_schema_) return renames;
    auto rows = database_->query(
        "SELECT renames FROM log WHERE revision > ? AND length(renames) > 0 ORDER BY revision",
        revision);
    while (rows.next()) unpack_renames(rows.bytes(0), renames);
    return renames;
  }

  std::optional<std::string> find(SideTable table, const std::string& name) override {
    if (!has_schema_) return std::nullopt;
    auto row = database_->query("SELECT checksum, data FROM shelves WHERE shelf = ? AND name = ?",
                                number_of(table), name);
    return row.next() ? std::optional(std::string(verified(row))) : std::nullopt;
  }

  std::vector<std::string> names(SideTable table) override {
    std::vector<std::string> all;
    if (!has_schema_) return all;
    auto rows = database_->query("SELECT name FROM shelves WHERE shelf = ? ORDER BY name",
                                 number_of(table));
    while (rows.next()) all.emplace_back(rows.bytes(0));
    return all;
  }

  void write_whole(const Head& head) override {
    begin();
    write_checkpoint(head);
  }

  void append(const LogEntry& entry, const ChangeSet& changes) override {
    begin();
    const ChunkRange chunks = write_chunks(changes);
    const auto [revision, undo_top, redo_top] = entry.position;
    database_->run("INSERT INTO log VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", revision, undo_top,
                   redo_top, entry.edit, std::int64_t{entry.reversed}, entry.command, entry.summary,
                   Blob{pack_renames(entry.renames)}, entry.hash.hex(), chunks.first, chunks.last);
    replay_cost_ += kReplayCostOfEntry;
  }

  void put(SideTable table, const std::string& name,
           const std::optional<std::string>& data) override {
    begin();
    if (!data)
      return database_->run("DELETE FROM shelves WHERE shelf = ? AND name = ?", number_of(table),
                            name);
    database_->run("REPLACE INTO shelves VALUES (?, ?, ?, ?)", number_of(table), name,
                   checksum_of(*data), Blob{*data});
  }

  void discard_before(std::int64_t revision) override {
    database_->run_script(fmt::format(
        "CREATE TEMP TABLE spent AS SELECT revision, first_chunk, last_chunk FROM log "
        "  WHERE revision < {0} AND revision NOT IN (SELECT edit FROM log WHERE revision >= {0});"
        "DELETE FROM chunks WHERE id IN "
        "  (SELECT id FROM spent JOIN chunks ON id BETWEEN first_chunk AND last_chunk);"
        "UPDATE log SET first_chunk = 1, last_chunk = 0 WHERE revision IN (SELECT revision FROM "
        "spent);"
        "DELETE FROM log WHERE revision IN (SELECT revision FROM spent) "
        "  AND revision < {0} - 1 AND length(renames) = 0;"
        "DROP TABLE spent",
        revision));
    has_room_to_give_back_ = true;
  }

  void commit(const Head& head) override {
    if (!database_ || !database_->in_transaction()) return;
    if (replay_cost_ > 2 * head.project.size_in_bytes() + kReplayAllowance) write_checkpoint(head);
    database_->run("COMMIT");
    if (std::exchange(has_room_to_give_back_, false)) database_->try_script("VACUUM");
    ++recent_commits_;
    const auto now = FileStamp::of(path_);
    if (!now || !now->same_file(*stamp_)) {
      throw Error(ErrorCode::conflict,
                  fmt::format("{} was replaced during this edit; send it again", path_.string()));
    }
    remember_file();
  }

  void rollback() override {
    if (!database_) return;
    if (database_->in_transaction()) database_->try_script("ROLLBACK");
    if (const auto now = FileStamp::of(path_); now && stamp_ && now->same_file(*stamp_))
      stamp_ = now;
  }

  void rest() override {
    recent_commits_ = 0;
    // Fails while another program has the file open, and then the log just stays.
    if (logging_ && database_->try_script(kStopLogging)) {
      logging_ = false;
      remember_file();
    }
  }

 private:
  Error damaged(std::string_view how) const {
    return {ErrorCode::unavailable,
            fmt::format("{} is damaged ({}); restore it from a copy or an export", path_.string(),
                        how)};
  }

  bool is_still_ours() const { return seals_.holds_for(*database_); }

  bool has_write_ahead_log() {
    return database_->integer("SELECT journal_mode = 'wal' FROM pragma_journal_mode") != 0;
  }

  void open(bool create) {
    database_.emplace(path_, create);
    // A short log is soon written over, and that syncs in a third of the time that growing it
    // takes.
    database_->run_script(
        "PRAGMA synchronous = EXTRA; PRAGMA secure_delete = OFF; PRAGMA wal_autocheckpoint = 128");
    const std::int64_t application = database_->integer("PRAGMA application_id");
    has_schema_ = application != 0 || database_->integer("SELECT count(*) FROM sqlite_schema") != 0;
    if (has_schema_ && application != kApplicationId) {
      throw Error(ErrorCode::unavailable,
                  fmt::format("{} is not a Satchel project", path_.string()));
    }
    if (const auto version = database_->integer("PRAGMA user_version"); version > kFormatVersion) {
      throw Error(ErrorCode::unavailable,
                  fmt::format("{} has format {}, and this Satchel reads up to {}; upgrade Satchel",
                              path_.string(), version, kFormatVersion));
    }
    logging_ = has_write_ahead_log();
  }

  // Lets go of a file that the path no longer names. Its log must not be left for SQLite to
  // replay into the new one.
  void abandon() {
    const bool orphaned_log = logging_ && was_replaced();
    if (orphaned_log) {
      if (is_still_ours()) database_->try_script("PRAGMA wal_checkpoint(TRUNCATE)");
      database_->close_without_checkpoint();
    }
    database_.reset();
    logging_ = false;
    if (orphaned_log) sqlite::set_logs_aside(path_);
  }

  void remember_file() {
    stamp_ = FileStamp::of(path_);
    if (logging_) seals_ = sqlite::SealRange(*database_);
  }

  void begin() {
    if (!database_) {
      open(true);
      remember_file();
    }
    if (database_->in_transaction()) return;
    if (database_->is_read_only()) open(false);  // It may have been made writable since.
    if (!logging_ && recent_commits_ > 0)
      logging_ = database_->try_script(kStartLogging) && has_write_ahead_log();
    if (!logging_) database_->run_script("PRAGMA journal_mode = DELETE");
    database_->run("BEGIN IMMEDIATE");
    // This starts the journal, with the header as its first page.
    if (!logging_ || !has_schema_)
      database_->run_script(fmt::format("PRAGMA user_version = {}", kFormatVersion));
    sqlite::seal_transaction(*database_, logging_);
    if (!std::exchange(has_schema_, true))
      database_->run_script(fmt::format("PRAGMA application_id = {}; {}", kApplicationId, kSchema));
  }

  Head replay() {
    Head head;
    ChangeSet some;
    auto checkpoint = database_->query("SELECT revision, first_chunk, last_chunk FROM checkpoint");
    const bool has_checkpoint = checkpoint.next();
    const auto apply = [&](ChunkRange chunks, bool backwards) {
      read_chunks(chunks, [&](std::string_view chunk) {
        some.clear();
        unpack_chunk(std::string(chunk), some);
        if (backwards) some = reversed(std::move(some));
        head.project.apply(some);
      });
    };
    if (has_checkpoint) apply({checkpoint.integer(1), checkpoint.integer(2)}, false);
    replay_cost_ = 0;

    auto steps = database_->query(
        "SELECT edit.first_chunk, edit.last_chunk, step.reversed FROM log step "
        "JOIN log edit ON edit.revision = step.edit WHERE step.revision > ? ORDER BY step.revision",
        has_checkpoint ? checkpoint.integer(0) : 0);
    while (steps.next()) {
      apply({steps.integer(0), steps.integer(1)}, steps.integer(2) != 0);
      replay_cost_ += kReplayCostOfEntry;
    }

    auto last = database_->query(
        "SELECT revision, undo_top, redo_top, hash FROM log ORDER BY revision DESC LIMIT 1");
    if (!last.next()) return head;
    if (last.bytes(3) != head.project.hash().hex()) throw damaged("its history does not add up");
    head.position = {last.integer(0), last.integer(1), last.integer(2)};
    return head;
  }

  // For a row of checksum and data.
  std::string_view verified(const sqlite::Query& row) const {
    if (row.integer(0) != checksum_of(row.bytes(1))) throw damaged("a checksum is wrong");
    return row.bytes(1);
  }

  void read_chunks(ChunkRange range, const std::function<void(std::string_view)>& receive) {
    auto rows =
        database_->query("SELECT checksum, data FROM chunks WHERE id BETWEEN ? AND ? ORDER BY id",
                         range.first, range.last);
    for (std::int64_t id = range.first; id <= range.last; ++id) {
      if (!rows.next()) throw damaged("some records are missing");
      const std::string_view chunk = verified(rows);
      replay_cost_ += chunk.size();  // An undo or redo reads what opening will then replay.
      receive(chunk);
    }
  }

  ChunkRange write_chunks(const ChangeSet& changes) {
    std::int64_t count = 0;
    pack_chunks(changes, [&](std::string_view chunk) {
      database_->run("INSERT INTO chunks (checksum, data) VALUES (?, ?)", checksum_of(chunk),
                     Blob{chunk});
      replay_cost_ += chunk.size();
      ++count;
    });
    return {database_->last_row_id() - count + 1, database_->last_row_id()};
  }

  void write_checkpoint(const Head& head) {
    database_->run_script(
        "DELETE FROM chunks WHERE id BETWEEN (SELECT first_chunk FROM checkpoint) "
        "AND (SELECT last_chunk FROM checkpoint); DELETE FROM checkpoint");
    const ChunkRange chunks = write_chunks(Project::diff_with_provenance(Project(), head.project));
    database_->run("INSERT INTO checkpoint VALUES (?, ?, ?)", head.position.revision, chunks.first,
                   chunks.last);
    replay_cost_ = 0;
  }

  fs::path path_;
  std::optional<sqlite::Database> database_;
  bool has_schema_ = false;
  bool logging_ = false;
  bool has_room_to_give_back_ = false;
  std::optional<FileStamp> stamp_;
  sqlite::SealRange seals_;
  std::size_t replay_cost_ = 0;
  std::size_t recent_commits_ = 0;
};

}  // namespace

bool is_project_database(const fs::path& path) {
  constexpr std::int64_t kApplicationIdOffset = 68;
  return fs::is_regular_file(path) &&
         RandomAccessFile(path).read(kApplicationIdOffset, 4) == "SATC";
}

std::unique_ptr<Storage> file_storage(fs::path path) {
  return std::make_unique<FileStorage>(std::move(path));
}

}  // namespace satchel::store
