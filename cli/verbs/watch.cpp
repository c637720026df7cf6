#include <fmt/format.h>

#include <utility>

#include "base/text/text.h"
#include "cli/arguments/invocation.h"
#include "cli/arguments/verb.h"
#include "scenario/outcome.h"

namespace satchel::cli {
namespace {

constexpr int kSecondsToWait = 20;

void print_events(const Console& out, Value result) {
  if (const Value snapshot = result["snapshot"]; !snapshot.is_null()) {
    out.line(
        {{fmt::format("tick {}  scene {}, with {}", result["tick"].text(), snapshot["scene"].text(),
                      counted(snapshot["pickups"].size(), "active pickup")),
          Tone::strong}});
  }
  for (const Value event : result["events"]) out.line(scenario::event_line(event));
}

int run_watch(Invocation& invocation) {
  if (!invocation.connection().is_daemon)
    throw Error(ErrorCode::unavailable,
                "only a daemon has games to watch; run `satchel daemon start`");
  const std::string session =
      encode(invocation.text("--session").value_or(std::string(protocol::kDefaultSession)));
  for (std::string cursor = "null";;) {
    const Document params = parse_json(fmt::format(R"({{"session": {}, "cursor": {}, "wait": {}}})",
                                                   session, cursor, kSecondsToWait));
    const protocol::Reply reply =
        invocation.client().send({{"play.events", protocol::Params(params.root())}});
    if (reply.error && reply.error->code == ErrorCode::not_found && cursor != "null") return 0;
    if (reply.error) throw Error(*reply.error);

    const Document envelope = parse_json(reply.json);
    const Value result = envelope.root()["result"];
    if (std::exchange(cursor, result["cursor"].text()) == cursor && result["snapshot"].is_null())
      continue;
    invocation.wants_json() ? invocation.out.raw_line(reply.json)
                            : print_events(invocation.out, result);
    invocation.out.flush();
  }
}

}  // namespace

Verb watch_verb() {
  return {"watch",
          "Print a daemon's game's events as they happen, until it is stopped",
          {option("--session", "NAME", "Which game (default: default)")},
          "satchel watch\nsatchel watch --session match --format json",
          run_watch};
}

}  // namespace satchel::cli
