#pragma once

#include <memory>
#include <optional>

#include "base/os/files.h"
#include "model/edit/changes.h"
#include "model/project/project.h"

namespace satchel::store {

// Where the history stands. `undo_top` and `redo_top` are the revisions of the log entries that the
// next undo and redo would reverse, or 0 if there is none.
struct Position {
  std::int64_t revision = 0;
  std::int64_t undo_top = 0;
  std::int64_t redo_top = 0;
};

struct Head {
  Project project;
  Position position;
};

// One row of the log, which only grows. An edit stores its change set, and an undo or redo points
// at the change set of its edit. The undo and redo stacks are not stored: the entry just before the
// top of a stack says what lies under that top.
struct LogEntry {
  Position position;      // After this entry.
  std::int64_t edit = 0;  // The revision whose change set it applies.
  bool reversed = false;
  std::string command;
  std::string summary;  // What the edit did, even if this entry undoes it.
  std::vector<Rename> renames;
  Digest hash;  // Of the content after this entry.
};

// Named values that are kept beside the history, which undo does not touch.
// Only format 1 put anything on `marks`: see base.cpp.
enum class SideTable : std::uint8_t { saves, marks, history, bases };

// Keeps one project's log and side tables. Writes form one transaction until commit() or
// rollback(). For one thread at a time.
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
  // Adds an entry to the log. `changes` is empty for an undo or redo.
  virtual void append(const LogEntry& entry, const ChangeSet& changes) = 0;
  // Sets a value in a side table, or removes it if `data` is empty.
  virtual void put(SideTable table, const std::string& name,
                   const std::optional<std::string>& data) = 0;
  // Frees the change sets that only entries before this revision need. Call write_whole first. The
  // entry just before the revision is kept, and so are all renames, because old saves still follow
  // them.
  virtual void discard_before(std::int64_t /*revision*/) {}
  // Returns once the writes are durable.
  virtual void commit(const Head& head) = 0;
  virtual void rollback() = 0;

  // Tells storage that no write is expected soon, so that it can tidy up.
  virtual void rest() {}
};

// One SQLite file, created by the first write. The caller holds the project's lock.
std::unique_ptr<Storage> file_storage(fs::path path);

// Starts from a project, and forgets everything when it is destroyed.
std::unique_ptr<Storage> memory_storage(const Project& project);

}  // namespace satchel::store
