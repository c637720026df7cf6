#include "store/history.h"

#include <fmt/format.h>

#include "base/text.h"

namespace satchel {

void Step::describe(Fields<Step>& fields) {
  fields.add("revision", &Step::revision, "The revision that the edit first made");
  fields.add("command", &Step::command, "The command that made it");
  fields.add("summary", &Step::summary, "What changed");
}

void History::record(const Draft& draft, std::string_view command) {
  ChangeSet changes = Project::diff(head_.project, draft.project());
  if (changes.empty()) return;
  const std::int64_t revision = head_.position.revision + 1;
  head_ = {draft.project(), {revision, revision, 0}};
  const std::string summary = summarise(changes, draft.renames());
  const LogEntry entry{head_.position,       revision, false,
                       std::string(command), summary,  draft.renames(),
                       head_.project.hash()};
  writes_.push_back({entry, std::move(changes), summary});
}

std::vector<Step> History::undo(std::int64_t count) {
  return travel(&Position::undo_top, &Position::redo_top, count, "undo");
}

std::vector<Step> History::redo(std::int64_t count) {
  return travel(&Position::redo_top, &Position::undo_top, count, "redo");
}

std::vector<Step> History::undoable(std::size_t limit) const {
  return list(&Position::undo_top, limit);
}

std::vector<Step> History::redoable(std::size_t limit) const {
  return list(&Position::redo_top, limit);
}

void History::create(const Project& project) {
  if (storage_.exists()) {
    throw Error(ErrorCode::conflict,
                "this project already exists; name another with --project, or delete it first");
  }
  head_.project = project;
  creating_ = true;
}

void History::put_save(std::string name, std::optional<std::string> data) {
  saves_.emplace_back(std::move(name), std::move(data));
}

void History::store() const {
  if (creating_) storage_.create(head_.project);
  for (const Write& write : writes_) storage_.append(write.entry, write.changes);
  for (const auto& [name, data] : saves_) storage_.put_save(name, data);
}

// Undo and redo are one move: reverse the entry on top of one stack, and push that on the other.
std::vector<Step> History::travel(Top from, Top to, std::int64_t count, std::string_view verb) {
  std::vector<Step> steps;
  Position& position = head_.position;
  for (std::int64_t done = 0; done < count; ++done) {
    if (position.*from == 0) {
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
    head_.project.apply(changes);

    position.*from = below(from, position.*from);
    position.*to = ++position.revision;
    entry.position = position;
    entry.hash = head_.project.hash();
    steps.push_back({entry.edit, entry.command, summarise(changes, entry.renames)});
    writes_.push_back({std::move(entry), {}, {}});
  }
  return steps;
}

std::vector<Step> History::list(Top stack, std::size_t limit) const {
  std::vector<Step> steps;
  for (auto top = head_.position.*stack; top != 0 && steps.size() < limit;
       top = below(stack, top)) {
    LogEntry entry = storage_.entry(top);
    steps.push_back({entry.edit, std::move(entry.command), std::move(entry.summary)});
  }
  return steps;
}

std::int64_t History::below(Top stack, std::int64_t top) const {
  return top == 1 ? 0 : storage_.entry(top - 1).position.*stack;
}

}  // namespace satchel
