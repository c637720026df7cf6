#pragma once

#include <memory>
#include <optional>

#include "base/os/files.h"
#include "model/edit/changes.h"
#include "model/project/project.h"

namespace satchel::store {

// Where the history stands. The tops are revisions whose entries head each stack, or 0.
struct Position {
  std::int64_t revision = 0;
  std::int64_t undo_top = 0;
  std::int64_t redo_top = 0;
};

struct Head {
  Project project;
  Position position;
};

// One row of the log, which only grows. An edit brings its own change set; an undo or redo points
// at the edit's. The stacks need no table: what lies below a top is in the entry just before it.
struct LogEntry {
  Position position;      // After this entry.
  std::int64_t edit = 0;  // The revision whose change set it applies.
  bool reversed = false;
  std::string command;
  std::string summary;  // Of the edit, forwards.
  std::vector<Rename> renames;
  Digest hash;  // Of the content after this entry.
};

// Named values that are kept beside the history, which undo does not touch.
// Only format 1 put anything on `marks`: see base.cpp.
enum class SideTable : std::uint8_t { saves, marks, history, bases };

// Keeps one project's log and shelves. Writes form one transaction until commit() or rollback().
// For one thread at a time.
class Storage {
 public:
  Storage() = default;
  Storage(const Storage&) = delete;
  Storage& operator=(const Storage&) = delete;
  virtual ~Storage() = default;

  virtual Head load() = 0;
  // Whether anything has ever been committed.
  virtual bool exists() const = 0;
  // Whether what load() read has since been swapped, deleted or written by someone else.
  virtual bool was_replaced() { return false; }

  virtual LogEntry entry(std::int64_t revision) = 0;
  virtual ChangeSet changes(std::int64_t edit) = 0;
  virtual std::vector<Rename> renames_after(std::int64_t revision) = 0;
  virtual std::optional<std::string> find(SideTable table, const std::string& name) = 0;
  virtual std::vector<std::string> names(SideTable table) = 0;

  // Stores the project as it is, with no step in the history: its first content, or only new
  // provenance. This costs as much as the project.
  virtual void write_whole(const Head& head) = 0;
  // `changes` is empty for an undo or redo.
  virtual void append(const LogEntry& entry, const ChangeSet& changes) = 0;
  // Nothing removes it.
  virtual void put(SideTable table, const std::string& name,
                   const std::optional<std::string>& data) = 0;
  // May free what only entries before this revision need. The project must have been written whole.
  // The entry just before it stays, and so do renames, which saves still follow.
  virtual void discard_before(std::int64_t /*revision*/) {}
  // Returns once the writes are durable.
  virtual void commit(const Head& head) = 0;
  virtual void rollback() = 0;

  // A hint that no write is expected soon.
  virtual void rest() {}
};

// One SQLite file, created by the first write. The caller holds the project's lock.
std::unique_ptr<Storage> file_storage(fs::path path);

// Starts from a project, and forgets everything when it is destroyed.
std::unique_ptr<Storage> memory_storage(const Project& project);

}  // namespace satchel::store
