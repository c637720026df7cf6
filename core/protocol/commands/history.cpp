#include "protocol/commands/history.h"

#include "protocol/command.h"

namespace satchel {
namespace {

Travelled undo(History& history, const StepsParams& params) {
  return {history.undo(params.steps.value_or(1))};
}

Travelled redo(History& history, const StepsParams& params) {
  return {history.redo(params.steps.value_or(1))};
}

HistoryList list(History& history, const StepsParams& params) {
  const std::int64_t limit = params.steps.value_or(INT64_MAX);
  return {history.undoable(limit), history.redoable(limit)};
}

}  // namespace

void StepsParams::describe(Fields<StepsParams>& fields) {
  fields
      .add("steps", &StepsParams::steps,
           "How many: by default one to undo or redo, and all to list")
      .at_least(1);
}

void Travelled::describe(Fields<Travelled>& fields) {
  fields.add("steps", &Travelled::steps, "Each step taken, with what taking it changed")
      .any_count();
}

void HistoryList::describe(Fields<HistoryList>& fields) {
  fields.add("undo", &HistoryList::undo, "Edits in force, latest first").any_count();
  fields.add("redo", &HistoryList::redo, "Edits undone, next to redo first").any_count();
}

Commands history_commands() {
  return {
      command<undo>("history.undo", "Take back the latest edits", R"({"steps": 2})"),
      command<redo>("history.redo", "Make undone edits again"),
      command<list>("history.list", "List what can be undone and redone"),
  };
}

}  // namespace satchel
