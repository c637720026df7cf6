#pragma once

#include "base/os/child_process.h"
#include "conformance/trace.h"

namespace satchel::conformance {

// The first turn of a trace on which the adapter differs from Satchel.
struct Disagreement {
  std::size_t turn = 0;
  std::vector<Divergence> divergences;
};

// The adapter hung, ended or broke the protocol, as opposed to giving a wrong answer.
struct Breakdown : Error {
  explicit Breakdown(std::string how) : Error(ErrorCode::unavailable, std::move(how)) {}

  // JSON Lines that bring a fresh adapter to the same point. Empty unless it was in a trace.
  std::string requests;
};

// A team's inventory code, behind a program that answers each line of JSON with one line. Every
// call may throw a Breakdown, which ends the program. The next trace starts it again.
class Adapter {
 public:
  // Starts it, and asks what it can do. It has `patience` for each reply.
  Adapter(std::vector<std::string> command, std::chrono::seconds patience);

  const Abilities& abilities() const { return *abilities_; }
  std::optional<Disagreement> play(const Trace& trace);
  // Closes its input, after which it must end, quietly and with status 0.
  void finish();

 private:
  struct Question;

  void start();
  // `known` is the hash of the project that the adapter has. It is updated when a request sends
  // another.
  std::vector<Question> questions_for(const Trace& trace, std::optional<Digest>& known) const;
  std::vector<Divergence> judge(const Question& question, const Trace& trace);
  void skip_replies(std::span<const Question> questions);

  // Reads one reply, which must be a JSON object with the key `ok`.
  Document read_reply(const Question& question);
  std::string read_line(const Question& question);
  // The result of a request that may not be refused.
  Value result_of(const Document& reply, const Question& question);
  [[noreturn]] void fail(std::string_view how);

  const std::vector<std::string> command_;
  const std::chrono::seconds patience_;
  std::optional<ChildProcess> process_;
  std::optional<Abilities> abilities_;
  std::optional<Digest> project_;
};

}  // namespace satchel::conformance
