#pragma once

#include "model/edit/draft.h"
#include "store/storage.h"

namespace satchel::store {

// An edit in the history, as users see it.
struct HistoryStep {
  std::int64_t revision = 0;
  std::string command;
  std::string summary;

  static void describe(Fields<HistoryStep>& fields);
};

// One command's work on the history and the side tables. It reads from storage, but holds its
// writes until store(), so a refusal or a dry run has nothing to take back.
class History {
 public:
  History(Storage& storage, Head head)
      : storage_(storage), stored_head_(head), head_(std::move(head)) {}

  const Head& head() const { return head_; }
  // The project and its position as they were before this command.
  const Head& stored_head() const { return stored_head_; }
  Storage& storage() const { return storage_; }
  // What record() changed, in words. It is empty if nothing changed.
  std::string summary() const { return writes_.empty() ? "" : writes_.back().summary; }

  // Makes a settled draft the next step, unless it changes no content.
  void record(const Draft& draft, std::string_view command);
  // The same for a whole, valid project.
  void record(const Project& project, std::string_view command,
              const std::vector<Rename>& renames = {});
  IdPolicy id_policy() const;
  // These refuse with `conflict` unless there are `count` steps. They return the steps that they
  // took.
  std::vector<HistoryStep> undo(std::int64_t count);
  std::vector<HistoryStep> redo(std::int64_t count);

  // These list the nearest step first.
  std::vector<HistoryStep> undoable(std::size_t limit) const;
  std::vector<HistoryStep> redoable(std::size_t limit) const;

  // Forgets all but the last `keep` steps that can be undone, and those that can be redone.
  void trim(std::size_t keep);
  // The earliest revision that the history still reaches.
  std::int64_t oldest() const;
  // The edits that the log makes, undoes or redoes after a revision.
  std::set<std::int64_t> edits_after(std::int64_t revision) const;
  // The project as it was at a revision. Throws `not_found` if there is none such.
  Project at(std::int64_t revision) const;

  void create(const Project& project);
  void put(SideTable table, std::string name, std::optional<std::string> data);

  bool has_writes() const { return writing_whole_ || !writes_.empty() || !side_writes_.empty(); }
  void store() const;

 private:
  using Top = std::int64_t Position::*;

  struct Write {
    LogEntry entry;
    ChangeSet changes;
    std::string summary;
  };

  std::vector<HistoryStep> travel(Top from, Top to, std::int64_t count, std::string_view verb);
  std::vector<HistoryStep> list(Top stack, std::size_t limit) const;
  // The revisions on the undo or the redo stack, starting at the top.
  std::vector<std::int64_t> revisions_on(Top stack, std::size_t limit) const;
  std::int64_t below(Top stack, std::int64_t top) const;

  void retire_ids(const ChangeSet& changes);
  std::int64_t stored_number(const char* name) const;

  Storage& storage_;
  const Head stored_head_;
  Head head_;
  std::vector<Write> writes_;
  std::vector<std::tuple<SideTable, std::string, std::optional<std::string>>> side_writes_;
  std::int64_t highest_retired_ = 0;
  bool writing_whole_ = false;
  std::optional<std::int64_t> trimmed_to_;
};

}  // namespace satchel::store
