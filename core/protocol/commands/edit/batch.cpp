#include "protocol/commands/edit/batch.h"

#include <fmt/format.h>

#include "protocol/dispatch/command.h"
#include "protocol/dispatch/respelling.h"

namespace satchel::protocol {
namespace {

struct BatchResult {
  std::vector<FreeValue> results;

  static void describe(Fields<BatchResult>& fields) {
    fields.add("results", &BatchResult::results, "The result of each").any_count();
  }
};

void run_one(Draft& draft, const Call& call, JsonWriter& result) {
  const Command& command = find_command(call.command);
  Document holder;
  const Params params = respelt(draft.project(), command, call.params, holder);
  if (command.runs_on<Draft>()) return command.run(draft, params, result);
  if (command.runs_on<const Project>()) return command.run(draft.project(), params, result);
  throw Error(
      ErrorCode::invalid,
      fmt::format("a batch holds only edits and reads; send {} by itself, or use `satchel run`",
                  command.name));
}

Error inside(const Error& error, const Path& call) {
  Problems problems = error.problems;
  const std::string params = Path(call, "params").pointer();
  for (Problem& problem : problems) {
    problem.path.insert(0, params);
    if (!problem.clashes_with.empty()) problem.clashes_with.insert(0, params);
  }
  if (problems.empty()) problems.push_back({call.pointer(), error.message});
  return {error.code, std::move(problems)};
}

// It stops at the first refusal, because what follows may depend on what was refused.
BatchResult batch(Draft& draft, const BatchParams& params) {
  BatchResult batch;
  batch.results.reserve(params.commands.size());
  for (const Call& call : params.commands) {
    JsonWriter result(batch.results.emplace_back(FreeValue{""}).json);
    try {
      run_one(draft, call, result);
    } catch (const Error& error) {
      throw inside(error, Path(Path("commands"), batch.results.size() - 1));
    }
  }
  return batch;
}

}  // namespace

void BatchParams::describe(Fields<BatchParams>& fields) {
  fields.add("commands", &BatchParams::commands, "Edits and reads, run in order")
      .required()
      .max_count(kMaxBatch);
}

Commands batch_commands() {
  return {
      command<batch>("batch", "Run several commands as one undo step, all or nothing",
                     R"({"commands": [{"command": "item.upsert", "params": {"preset": "key"}}]})")};
}

}  // namespace satchel::protocol
