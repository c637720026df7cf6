#include "cli/verbs/replay.h"

#include <fmt/format.h>

#include "base/json/locator.h"
#include "base/text/text.h"
#include "cli/arguments/invocation.h"
#include "cli/arguments/verb.h"
#include "cli/client/staleness.h"
#include "protocol/sessions/recording.h"

namespace satchel::cli {
namespace {

int record(Invocation& invocation) {
  if (!invocation.connection().is_daemon) {
    throw Error(ErrorCode::unavailable,
                "only a daemon has games to record; without one, use `satchel run --record`");
  }
  const std::string file = invocation.required("FILE");
  const std::int64_t tick = write_recording(
      invocation.client(),
      invocation.text("--session").value_or(std::string(protocol::kDefaultSession)), file);
  invocation.show(protocol::Reply::of_result(fmt::format(R"({{"tick":{}}})", tick)),
                  [&](Value /*reply*/) {
                    invocation.out.line(
                        {{"wrote ", Tone::good}, {fmt::format("{}, up to tick {}", file, tick)}});
                  });
  return 0;
}

int replay(Invocation& invocation) {
  const std::string file = invocation.required("FILE");
  std::string text = Invocation::read_input(file);
  const Document document = naming_file(file, [&] { return parse_json(std::move(text)); });
  Document holder;
  const protocol::Params params = protocol::Params::wrapping("recording", document.root(), holder);
  require_current(invocation, invocation.connection());
  const protocol::Reply reply = invocation.client().send({{"play.replay", params}});
  if (reply.error && reply.error->code == ErrorCode::invalid)
    throw Locator(document, file).place(*reply.error, params.value());
  if (reply.error) throw Error(*reply.error);

  const auto result = decode<protocol::ReplayResult>(parse_json(reply.json).root()["result"]);
  invocation.show(reply, [&](Value /*reply*/) {
    if (!result.difference)
      return invocation.out.line(
          {{"same", Tone::good}, {fmt::format(" as recorded, through tick {}", result.tick)}});
    const protocol::Difference& difference = *result.difference;
    invocation.out.line(
        {{fmt::format("differs at tick {}", difference.tick), Tone::bad},
         {fmt::format(": {}{}",
                      difference.input ? fmt::format("input {}, ", *difference.input) : "",
                      difference.message)}});
  });
  return result.same ? 0 : 1;
}

// The file is replaced, so it must not be an exported project or a table.
void check_recording_path(const fs::path& file) {
  if (!protocol::is_export(file))
    throw Error(ErrorCode::usage,
                fmt::format("a recording is JSON, so {} must end in .json", quote(file.string())));
  std::error_code not_a_file;
  const std::string old = fs::is_regular_file(file, not_a_file) ? read_file(file) : "";
  if (trim(old).empty() || old.starts_with(R"({"recording":)")) return;
  throw Error(ErrorCode::usage,
              fmt::format("{} exists and is not a recording; name another file", file.string()));
}

}  // namespace

std::int64_t write_recording(protocol::Client& client, std::string_view session,
                             const fs::path& file) {
  check_recording_path(file);
  const Document params = parse_json(fmt::format(R"({{"session":{}}})", encode(session)));
  const Document reply = client.ask({{"play.recording", protocol::Params(params.root())}});
  replace_file(file, to_json(reply.root()["result"]["recording"]) + '\n');
  return decode<std::int64_t>(reply.root()["result"]["tick"]);
}

Verb record_verb() {
  return {"record",
          "Write a daemon's game to a file, for replay",
          {positional("FILE", "A .json file to write"),
           option("--session", "NAME", "Which game (default: default)")},
          "satchel record bug.recording.json",
          record};
}

Verb replay_verb() {
  return {
      "replay",
      "Run a recording on the project, and name the first tick that differs",
      {positional("FILE", "From `satchel record` or `satchel run --record`")},
      "satchel replay bug.recording.json\nsatchel replay bug.recording.json --project other.json",
      replay};
}

}  // namespace satchel::cli
