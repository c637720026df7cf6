#include <fstream>
#include <iostream>
#include <utility>

#include "base/json/locator.h"
#include "base/text/text.h"
#include "cli/arguments/invocation.h"
#include "cli/arguments/verb.h"
#include "cli/verbs/replay.h"

namespace satchel::cli {
namespace {

bool edits(const protocol::Request& request) {
  const auto command =
      std::ranges::find(protocol::all_commands(), request.command, &protocol::Command::name);
  return command != protocol::all_commands().end() && command->runs_on<Draft>() && !request.dry_run;
}

// Sends requests one by one, and keeps the worst exit status.
class Runner {
 public:
  Runner(Invocation& invocation, std::string file)
      : invocation_(invocation), file_(std::move(file)) {}

  // Lines are answered as they come, so that another program can drive this through a pipe.
  int run(std::istream& input) {
    std::string line;
    for (bool first = true; may_go_on() && std::getline(input, line); ++line_) {
      const std::string_view text = trim(without_byte_order_mark(line));
      if (text.empty()) continue;
      if (std::exchange(first, false) && (text.starts_with('[') || text == "{")) {
        line.append("\n").append(std::istreambuf_iterator<char>(input), {});
      }
      send_all(std::move(line));
    }
    if (input.bad()) throw_system_error("read", file_);
    return status_;
  }

 private:
  bool may_go_on() const { return status_ == 0 || invocation_.has("--keep-going"); }

  void send_all(std::string text) {
    Document document;
    try {
      document = parse_json(std::move(text));
    } catch (const Error& error) {
      Problems problems = error.problems;
      problems.front().line = line_ + std::max<std::int64_t>(problems.front().line - 1, 0);
      return print(protocol::Reply::of(in_file({error.code, std::move(problems)}, file_)));
    }
    if (!document.root().is_list()) return send(document.root());
    for (const Value request : document.root()) {
      if (may_go_on()) send(request);
    }
  }

  void send(Value given) {
    protocol::Request request;
    Problems problems;
    Codec<protocol::Request>::read(given, request, {problems, Path()});
    print(problems.empty() ? invocation_.editor(edits(request)).send(request)
                           : protocol::Reply::of({ErrorCode::invalid, std::move(problems)}));
  }

  void print(const protocol::Reply& reply) {
    invocation_.out.raw_line(reply.json);
    if (file_ == "-") invocation_.out.flush();
    if (reply.error) status_ = std::max(status_, exit_status(reply.error->code));
  }

  Invocation& invocation_;
  std::string file_;
  std::int64_t line_ = 1;
  int status_ = 0;
};

int run_requests(Invocation& invocation) {
  const std::string file = invocation.required("FILE");
  std::ifstream stream;
  if (file == "-") {
    std::ios::sync_with_stdio(false);
  } else if (stream.open(file); !stream) {
    throw_system_error("read", file);
  }
  const int status = Runner(invocation, file).run(file == "-" ? std::cin : stream);
  if (const auto recording = invocation.text("--record"))
    write_recording(invocation.client(), protocol::kDefaultSession, *recording);
  return status;
}

}  // namespace

Verb run_verb() {
  return {
      "run",
      "Send requests one by one, play included, and print one reply a line",
      {positional("FILE", "Requests as JSON Lines or an array; - for standard input"),
       flag("--keep-going", "Carry on after a refusal"),
       option("--record", "FILE", "Afterwards, write the default session for `satchel replay`")},
      "satchel run walk.jsonl\nsatchel run walk.jsonl --record walk.recording.json",
      run_requests};
}

}  // namespace satchel::cli
