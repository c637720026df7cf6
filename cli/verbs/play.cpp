#include <fmt/format.h>

#include <iostream>

#include "base/os/system.h"
#include "base/text/text.h"
#include "cli/arguments/invocation.h"
#include "cli/arguments/verb.h"
#include "cli/client/borrowing_storage.h"
#include "cli/client/staleness.h"
#include "cli/prompt/line_editor.h"
#include "cli/prompt/prompt.h"

namespace satchel::cli {
namespace {

std::unique_ptr<protocol::Client> client_for(const Invocation& invocation) {
  const ProjectTarget target = invocation.target();
  {
    Connection connection = invocation.connect(target);
    if (!connection.is_daemon) connection.require_project();
    require_current(invocation, connection);
    if (!connection.lock) return std::move(connection.client);
  }
  return std::make_unique<protocol::LocalClient>(
      borrowing_storage(resolve(target.project_or_default())));
}

Prompt::Surroundings surroundings_of(Invocation& invocation) {
  const fs::path project = invocation.target().project_or_default();
  Prompt::Surroundings around{
      .connect = [&invocation] { return client_for(invocation); },
      .session = invocation.text("--session").value_or(fmt::format("play-{}", process_id())),
      .exported = protocol::is_database(project) ? std::nullopt : std::optional(project),
      .say = [&](const Line& line) { invocation.out.line(line); }};
  if (invocation.wants_json())
    around.relay = [&](const protocol::Reply& reply) { invocation.out.raw_line(reply.json); };
  return around;
}

Order start_of(const Invocation& invocation) {
  Order start{&protocol::find_command("play.start")};
  if (const auto seed = invocation.number("--seed", INT64_MIN))
    start.params["seed"] = {encode(*seed)};
  if (const auto scene = invocation.text("--scene"))
    start.params["scene"] = {encode(repair_utf8(*scene))};
  return start;
}

void report(const Invocation& invocation, const Error& error) {
  if (invocation.wants_json()) return invocation.out.raw_line(protocol::Reply::of(error).json);
  invocation.out.flush();
  invocation.err.line({{is_a_rule_of_the_game(error.code) ? "refused: " : "error: ", Tone::bad},
                       {error.message},
                       {fmt::format(" [{}]", name_of(error.code)), Tone::faint}});
}

std::optional<std::string> read_plain_line() {
  std::string line;
  return std::getline(std::cin, line) ? std::optional(line) : std::nullopt;
}

int run_play(Invocation& invocation) {
  Prompt prompt(surroundings_of(invocation), start_of(invocation));
  std::optional<LineEditor> editor;
  if (is_terminal(stdin) && is_terminal(stdout)) {
    invocation.err.line({{"Try `move 2 0`, `interact` or `help`. Tab completes.", Tone::faint}});
    editor.emplace("> ",
                   [&](const std::vector<std::string>& words) { return prompt.complete(words); });
  }
  int status = 0;
  while (true) {
    invocation.out.flush();
    const std::optional<std::string> line = editor ? editor->read() : read_plain_line();
    try {
      if (!line || !prompt.obey(*line)) return status;
    } catch (const Error& error) {
      report(invocation, error);
      // When the input is a script, nobody is watching for mistakes, so they set the exit status.
      if (!editor && !is_a_rule_of_the_game(error.code)) status = 1;
    }
  }
}

}  // namespace

Verb play_verb() {
  return {
      "play",
      "Play at a prompt, and record what happens as a scenario",
      {option("--scene", "NAME", "Where to begin"),
       option("--seed", "N", "Decides every random draw (default 0)"),
       option("--session", "NAME", "Its name in a running daemon (default play-PID)")},
      "satchel play\nsatchel play --scene cellar --seed 7\nprintf 'goto chest\\ninteract\\nrecord "
      "chest\\n' | satchel play",
      run_play};
}

}  // namespace satchel::cli
