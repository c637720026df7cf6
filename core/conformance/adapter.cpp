#include "conformance/adapter.h"

#include <fmt/format.h>

#include "base/json/json.h"
#include "base/text/text.h"

namespace satchel::conformance {

// One line for the adapter.
struct Adapter::Question {
  enum class About : std::uint8_t { setup, turn, state };

  About about;
  std::string_view command;
  std::string params;
  std::size_t turn = 0;
  std::string_view after;  // The command whose state this asks for.

  static Question hello() {
    return {About::setup, kHelloCommand,
            fmt::format(R"({{"protocol":{}}})", protocol::kProtocolVersion)};
  }
  std::string line() const {
    return fmt::format("{{\"command\":\"{}\",\"params\":{}}}\n", command, params);
  }
  std::string label() const;
};

namespace {

constexpr std::size_t kLongestReply = std::size_t{64} << 20U;
constexpr std::size_t kLongestShown = 160;

std::string shown(std::string_view text) { return printable(shortened(text, kLongestShown)); }

template <class Record>
void write_all(const Project& project, JsonWriter& json) {
  json.open_list();
  project.for_each<Record>([&](const Record& record) { Codec<Record>::write(record, {json}); });
  json.close_list();
}

// Writes the project for an adapter. Unlike an export it includes every default, so that the
// adapter need not know them.
std::string project_params(const Project& project) {
  std::string text;
  JsonWriter json(text);
  json.open_map();
  json.key("inventory").raw(encode(project.inventory()));
  json.key("rules").raw(encode(project.rules()));
  write_all<Item>(project, json.key("items"));
  write_all<SceneObject>(project, json.key("objects"));
  write_all<Recipe>(project, json.key("recipes"));
  write_all<LootTable>(project, json.key("loot"));
  write_all<Script>(project, json.key("scripts"));
  json.close_map();
  return text;
}

// An adapter need not say why it refuses. If it does, the reason must be Satchel's.
std::optional<Divergence> compare_refusals(const Turn& turn, Value reply) {
  const bool refused = !reply["ok"].is_true();
  const Value code = reply["error"].is_map() ? reply["error"]["code"] : reply["error"];
  const std::string theirs = !refused ? "null" : code.is_null() ? "true" : to_json(code);
  const std::string ours = turn.reply.error ? encode(turn.reply.error->code) : "null";
  if (theirs == ours || (refused && turn.reply.error && code.is_null())) return std::nullopt;
  return Divergence{{"error"}, {ours}, {theirs}};
}

// Compares only the keys that the adapter gives. Throws `invalid` for a key that the result does
// not have.
std::vector<Divergence> compare_results(const Turn& turn, Value result) {
  if (!result.is_null() && !result.is_map() && to_json(result) != "[]")
    throw Error(ErrorCode::invalid, "it is not an object");
  if (result.size() == 0) return {};
  Selection keys(turn.command->result().outline);
  for (const Value member : result) keys.add(member.key());
  return divergences(keys.extract(parse_json(turn.reply.json).root()["result"]),
                     keys.extract(result), {"result"});
}

}  // namespace

std::string Adapter::Question::label() const {
  if (about == About::setup) return std::string(command);
  if (about == About::state) return fmt::format("the play.state after {}", after);
  return fmt::format("{} {}", command, shown(params));
}

Adapter::Adapter(std::vector<std::string> command, std::chrono::seconds patience)
    : command_(std::move(command)), patience_(patience) {
  start();
}

void Adapter::start() {
  project_.reset();
  const Question question = Question::hello();
  process_.emplace(command_).send(question.line());
  const Document reply = read_reply(question);
  const Value result = result_of(reply, question);
  if (abilities_) return;
  try {
    abilities_.emplace(decode<Hello>(result));
  } catch (const Error& error) {
    fail(fmt::format("gave a wrong result for {}: {}", kHelloCommand, error.message));
  }
}

std::vector<Adapter::Question> Adapter::questions_for(const Trace& trace,
                                                      std::optional<Digest>& known) const {
  using About = Question::About;
  const std::string state_params(abilities_->state_params().source());
  std::vector<Question> questions;
  for (std::size_t index = 0; index < trace.size(); ++index) {
    const Turn& turn = trace[index];
    if (turn.project && abilities_->has(kProjectCommand) &&
        std::exchange(known, turn.project->hash()) != turn.project->hash()) {
      questions.push_back({About::setup, kProjectCommand, project_params(*turn.project), index});
    }
    questions.push_back({About::turn, turn.command->name, turn.params, index});
    if (!turn.state.empty())
      questions.push_back({About::state, "play.state", state_params, index, turn.command->name});
  }
  return questions;
}

std::optional<Disagreement> Adapter::play(const Trace& trace) {
  if (!process_) start();
  const std::vector<Question> questions = questions_for(trace, project_);
  std::string lines;
  for (const Question& question : questions) lines += question.line();
  process_->send(lines);

  Disagreement found;
  std::span<const Question> waiting(questions);
  try {
    // The state after a wrong reply shows what it led to, so the whole turn is judged.
    while (!waiting.empty() && (found.divergences.empty() || waiting.front().turn == found.turn)) {
      found.turn = waiting.front().turn;
      std::ranges::move(judge(waiting.front(), trace), std::back_inserter(found.divergences));
      waiting = waiting.subspan(1);
    }
  } catch (Breakdown& breakdown) {
    std::optional<Digest> none;
    breakdown.requests = Question::hello().line();
    for (const Question& question : questions_for(trace, none)) {
      if (question.turn <= found.turn) breakdown.requests += question.line();
    }
    throw;
  }
  skip_replies(waiting);
  return found.divergences.empty() ? std::nullopt : std::optional(std::move(found));
}

std::vector<Divergence> Adapter::judge(const Question& question, const Trace& trace) {
  const Document reply = read_reply(question);
  const Turn& turn = trace[question.turn];
  if (question.about != Question::About::turn) {
    const Value result = result_of(reply, question);
    if (question.about == Question::About::setup) return {};
    if (!result.is_map()) {
      fail(fmt::format("gave no state in its reply to {}, which was: {}", question.label(),
                       shown(reply.source())));
    }
    return divergences(turn.state, abilities_->state().extract(result));
  }
  if (auto divergence = compare_refusals(turn, reply.root())) return {std::move(*divergence)};
  if (turn.reply.error) return {};
  try {
    return compare_results(turn, reply.root()["result"]);
  } catch (const Error& error) {
    fail(fmt::format("gave a wrong result for {}: {}", question.label(), error.message));
  }
}

// Discards the replies to requests sent after the two games diverged. They cannot fairly be
// compared.
void Adapter::skip_replies(std::span<const Question> questions) {
  try {
    for (const Question& question : questions) read_line(question);
  } catch (const Breakdown&) {
    return;
  }
}

void Adapter::finish() {
  if (!process_) return;
  process_->close_input();
  const auto deadline = ChildProcess::Clock::now() + patience_;
  if (const std::optional<std::string> line = process_->read_line(deadline, kLongestReply))
    fail("printed more lines than it was sent, such as: " + shown(*line));
  const std::optional<ChildProcess::Ending> ending = process_->wait(deadline);
  if (!ending)
    fail(fmt::format("was still running {} after its input ended",
                     counted(patience_.count(), "second")));
  if (!ending->is_success()) fail(fmt::format("{} after its last reply", ending->to_string()));
  process_.reset();
}

std::string Adapter::read_line(const Question& question) {
  const auto deadline = ChildProcess::Clock::now() + patience_;
  if (std::optional<std::string> line = process_->read_line(deadline, kLongestReply)) {
    if (line->size() <= kLongestReply) return std::move(*line);
    fail(fmt::format("printed over {} MiB with no line break, in reply to {}", kLongestReply >> 20U,
                     question.label()));
  }
  if (const auto ending = process_->wait(deadline))
    fail(fmt::format("{} before it answered {}", ending->to_string(), question.label()));
  fail(
      fmt::format("did not answer {} within {}; end each reply with a line break and flush it, or "
                  "raise --timeout",
                  question.label(), counted(patience_.count(), "second")));
}

Document Adapter::read_reply(const Question& question) {
  const std::string line = read_line(question);
  std::string_view fault = R"(has no "ok": true or false)";
  try {
    Document reply = parse_json(line);
    if (reply.root()["ok"].kind() == Value::Kind::boolean) return reply;
  } catch (const Error&) {
    fault = "is not JSON (logs belong on standard error)";
  }
  fail(fmt::format("answered {} with a line that {}: {}", question.label(), fault,
                   trim(line).empty() ? "an empty one" : shown(line)));
}

Value Adapter::result_of(const Document& reply, const Question& question) {
  if (reply.root()["ok"].is_true()) return reply.root()["result"];
  fail(fmt::format("refused {}: {}", question.label(), shown(reply.source())));
}

void Adapter::fail(std::string_view how) {
  process_.reset();
  throw Breakdown(fmt::format("the adapter {}", how));
}

}  // namespace satchel::conformance
