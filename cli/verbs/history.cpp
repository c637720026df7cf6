#include "protocol/commands/edit/history.h"

#include <fmt/format.h>

#include "cli/arguments/invocation.h"
#include "cli/arguments/verb.h"

namespace satchel::cli {
namespace {

protocol::Reply send(Invocation& invocation, std::string command) {
  const protocol::Request request = invocation.request(
      std::move(command), protocol::Params::of(protocol::StepsParams{invocation.number("N", 1)}));
  return invocation.editor(false).send(request);
}

int travel(Invocation& invocation, std::string command, std::string_view done,
           std::string_view would) {
  invocation.show(send(invocation, std::move(command)), [&](Value reply) {
    std::vector<Line> rows;
    for (const store::HistoryStep& step : decode<protocol::Travelled>(reply["result"]).steps) {
      rows.push_back({{std::string(invocation.has("--dry-run") ? would : done), Tone::good},
                      {step.command, Tone::key},
                      {step.summary}});
    }
    invocation.out.table(rows);
  });
  return 0;
}

int undo(Invocation& invocation) {
  return travel(invocation, "history.undo", "undid", "would undo");
}
int redo(Invocation& invocation) {
  return travel(invocation, "history.redo", "redid", "would redo");
}

int list(Invocation& invocation) {
  const std::optional<std::int64_t> keep = invocation.number("--trim", 0);
  const protocol::Reply listed =
      keep ? invocation.client().send(
                 {{"history.trim", protocol::Params::of(protocol::TrimParams{*keep})}})
           : send(invocation, "history.list");
  invocation.show(listed, [&](Value reply) {
    auto history = decode<protocol::HistoryList>(reply["result"]);
    std::ranges::reverse(history.redo);
    std::vector<Line> rows;
    for (const store::HistoryStep& step : history.redo) {
      rows.push_back({{std::to_string(step.revision), Tone::faint},
                      {step.command, Tone::faint},
                      {"(undone) " + step.summary, Tone::faint}});
    }
    for (const store::HistoryStep& step : history.undo) {
      rows.push_back({{std::to_string(step.revision), Tone::notice},
                      {step.command, Tone::key},
                      {step.summary}});
    }
    if (rows.empty()) {
      invocation.out.line("nothing to undo or redo");
    } else {
      invocation.out.table(rows);
    }
  });
  return 0;
}

std::vector<Argument> travel_arguments() {
  return {positional("N", "How many edits (default 1)", Argument::Takes::one_or_none),
          flag("--dry-run", "Say what would change"), if_revision_option()};
}

}  // namespace

Verb undo_verb() {
  return {"undo", "Take back the latest edits", travel_arguments(), "satchel undo\nsatchel undo 3",
          undo};
}

Verb redo_verb() {
  return {"redo", "Make undone edits again", travel_arguments(), "satchel redo", redo};
}

Verb history_verb() {
  return {"history",
          "List the edits, latest first",
          {positional("N", "List at most this many", Argument::Takes::one_or_none),
           option("--trim", "N", "Forget all but the last N edits for good, and shrink the file")},
          "satchel history\nsatchel history 10\nsatchel history --trim 100",
          list};
}

}  // namespace satchel::cli
