#include "store/history.h"

#include <fmt/format.h>

#include "base/text/number.h"
#include "base/text/text.h"
#include "store/base.h"

namespace satchel::store {
namespace {

constexpr const char* kOldest = "oldest";
constexpr const char* kHighestRetired = "highest retired id";

}  // namespace

void HistoryStep::describe(Fields<HistoryStep>& fields) {
  fields.add("revision", &HistoryStep::revision, "The revision that the edit first made");
  fields.add("command", &HistoryStep::command, "The command that made it");
  fields.add("summary", &HistoryStep::summary, "What changed");
}

void History::record(const Draft& draft, std::string_view command) {
  Project project = draft.project();
  if (!draft.is_from_files() && project.count(kSources) > 0)
    remember_originals(project, Project::diff(head_.project, project));
  record(project, command, draft.renames());
}

void History::record(const Project& project, std::string_view command,
                     const std::vector<Rename>& renames) {
  ChangeSet changes = Project::diff_with_provenance(head_.project, project);
  head_.project = project;
  if (std::ranges::none_of(changes, is_content, &Change::key)) {
    writing_whole_ = !changes.empty();
    return;
  }
  const std::int64_t revision = head_.position.revision + 1;
  head_.position = {revision, revision, 0};
  const std::string summary = summarise(changes, project.kinds(), renames);
  const LogEntry entry{head_.position,      revision, false, std::string(command), summary, renames,
                       head_.project.hash()};
  retire_ids(changes);
  writes_.push_back({entry, std::move(changes), summary});
}

IdPolicy History::id_policy() const {
  if (base_of(*this).file.empty()) return {.highest_retired = stored_number(kHighestRetired)};
  return {.salt = head_.position.revision};
}

void History::retire_ids(const ChangeSet& changes) {
  std::int64_t highest = 0;
  for (const Change& change : changes) {
    if (!change.after) highest = std::max(highest, id_retired_with(change.key()));
  }
  if (highest <= highest_retired_ || highest <= stored_number(kHighestRetired)) return;
  highest_retired_ = highest;
  put(SideTable::history, kHighestRetired, std::to_string(highest));
}

std::int64_t History::stored_number(const char* name) const {
  return parse_integer(storage_.find(SideTable::history, name).value_or("")).value_or(0);
}

std::vector<HistoryStep> History::undo(std::int64_t count) {
  return travel(&Position::undo_top, &Position::redo_top, count, "undo");
}

std::vector<HistoryStep> History::redo(std::int64_t count) {
  return travel(&Position::redo_top, &Position::undo_top, count, "redo");
}

std::vector<HistoryStep> History::undoable(std::size_t limit) const {
  return list(&Position::undo_top, limit);
}

std::vector<HistoryStep> History::redoable(std::size_t limit) const {
  return list(&Position::redo_top, limit);
}

void History::trim(std::size_t keep) {
  std::int64_t first_kept = head_.position.revision + 1;
  for (const auto& stack :
       {revisions_on(&Position::undo_top, keep), revisions_on(&Position::redo_top, SIZE_MAX)}) {
    if (!stack.empty()) first_kept = std::min(first_kept, stack.back());
  }
  if (first_kept - 1 <= oldest()) return;
  keep_base_through_trim(*this, first_kept - 1);
  trimmed_to_ = first_kept - 1;
  writing_whole_ = true;
  put(SideTable::history, kOldest, std::to_string(*trimmed_to_));
}

std::int64_t History::oldest() const { return trimmed_to_ ? *trimmed_to_ : stored_number(kOldest); }

std::set<std::int64_t> History::edits_after(std::int64_t revision) const {
  std::set<std::int64_t> edits;
  while (revision < stored_head_.position.revision) edits.insert(storage_.entry(++revision).edit);
  return edits;
}

Project History::at(std::int64_t revision) const {
  if (revision > stored_head_.position.revision) {
    throw Error(ErrorCode::not_found, fmt::format("there is no revision {}; the latest is {}",
                                                  revision, stored_head_.position.revision));
  }
  if (revision < oldest())
    throw Error(
        ErrorCode::not_found,
        fmt::format("the history was trimmed to revision {}, so {} is gone", oldest(), revision));
  Project project = stored_head_.project;
  for (std::int64_t later = stored_head_.position.revision; later > revision; --later) {
    const LogEntry entry = storage_.entry(later);
    const ChangeSet changes = storage_.changes(entry.edit);
    project.apply(entry.reversed ? changes : reversed(changes));
  }
  return project;
}

void History::create(const Project& project) {
  if (storage_.exists()) {
    throw Error(ErrorCode::conflict,
                "this project already exists; name another with --project, or delete it first");
  }
  head_.project = project;
  writing_whole_ = true;
  move_base(*this, {}, project);
}

void History::put(SideTable table, std::string name, std::optional<std::string> data) {
  side_writes_.emplace_back(table, std::move(name), std::move(data));
}

void History::store() const {
  if (writing_whole_) storage_.write_whole(head_);
  for (const Write& write : writes_) storage_.append(write.entry, write.changes);
  for (const auto& [table, name, data] : side_writes_) storage_.put(table, name, data);
  if (trimmed_to_) storage_.discard_before(*trimmed_to_ + 1);
}

// Undo and redo are one move: reverse the entry on top of one stack, and push that on the other.
std::vector<HistoryStep> History::travel(Top from, Top to, std::int64_t count,
                                         std::string_view verb) {
  std::vector<HistoryStep> steps;
  Position& position = head_.position;
  const std::int64_t end = oldest();
  BaseFollower base(*this);
  for (std::int64_t done = 0; done < count; ++done) {
    if (position.*from <= end) {
      throw Error(ErrorCode::conflict, done == 0
                                           ? fmt::format("there is nothing to {}", verb)
                                           : fmt::format("cannot {} {}: the history has only {}",
                                                         verb, counted(count, "step"), done));
    }
    LogEntry entry = storage_.entry(position.*from);
    entry.reversed = !entry.reversed;
    entry.renames = reversed(std::move(entry.renames));
    ChangeSet changes = storage_.changes(entry.edit);
    if (entry.reversed) changes = reversed(std::move(changes));
    const Head before = head_;
    head_.project.apply(changes);

    position.*from = below(from, position.*from);
    position.*to = ++position.revision;
    entry.position = position;
    entry.hash = head_.project.hash();
    retire_ids(changes);
    base.follow(entry.edit, entry.reversed, before);
    steps.push_back(
        {entry.edit, entry.command, summarise(changes, head_.project.kinds(), entry.renames)});
    writes_.push_back({std::move(entry), {}, {}});
  }
  return steps;
}

std::vector<HistoryStep> History::list(Top stack, std::size_t limit) const {
  std::vector<HistoryStep> steps;
  for (const std::int64_t revision : revisions_on(stack, limit)) {
    LogEntry entry = storage_.entry(revision);
    steps.push_back({entry.edit, std::move(entry.command), std::move(entry.summary)});
  }
  return steps;
}

std::vector<std::int64_t> History::revisions_on(Top stack, std::size_t limit) const {
  std::vector<std::int64_t> revisions;
  const std::int64_t end = oldest();
  for (auto top = head_.position.*stack; top > end && revisions.size() < limit;
       top = below(stack, top))
    revisions.push_back(top);
  return revisions;
}

std::int64_t History::below(Top stack, std::int64_t top) const {
  return top == 1 ? 0 : storage_.entry(top - 1).position.*stack;
}

}  // namespace satchel::store
