#include "protocol/sessions/recording.h"

#include <fmt/format.h>

#include <utility>

#include "base/json/json.h"
#include "base/text/text.h"

namespace satchel::protocol {
namespace {

// Runs inputs on a session of its own, and takes a checkpoint whenever there are events or an actor
// has changed.
class CheckpointRecorder {
 public:
  CheckpointRecorder(const store::Head& head, const Origin& origin) : session_(head, origin) {
    mark();
  }

  void run(const Input& input) {
    Play play(session_.world);
    play.observer = [this] { mark(); };
    session_.run_again(input, play);
    mark();
  }

  std::vector<Checkpoint> take_marks() { return std::exchange(marks_, {}); }
  sim::Tick tick() const { return session_.world.tick(); }
  std::string hash() const {
    return capture(session_.world, sim::SaveScope::changes).digest().hex();
  }

 private:
  void mark() {
    sim::World& world = session_.world;
    sim::SavedGame actors = capture(world, sim::SaveScope::actors);
    actors.tick = 0;
    Digest digest = actors.digest();
    if (std::exchange(last_, digest) == digest && world.events().empty()) return;
    digest += Digest::of(encode(world.events()));
    world.forget_events();
    marks_.push_back({world.tick(), fmt::format("{:012x}", digest.low >> 16U)});
  }

  Session session_;
  Digest last_;
  std::vector<Checkpoint> marks_;
};

std::optional<sim::Tick> first_difference(const std::vector<Checkpoint>& then,
                                          const std::vector<Checkpoint>& now) {
  const auto [old, fresh] = std::ranges::mismatch(then, now);
  if (old == then.end() && fresh == now.end()) return std::nullopt;
  return std::min(old == then.end() ? sim::kNever : old->tick,
                  fresh == now.end() ? sim::kNever : fresh->tick);
}

Input input_of(const RecordedInput& recorded, std::size_t index) {
  const Command& command = find_command(recorded.command);
  if (!command.runs_on<Play>()) {
    throw error_at(ErrorCode::invalid, fmt::format("/recording/inputs/{}/command", index),
                   fmt::format("{} cannot be part of a recording", quote(command.name)));
  }
  return {&command, encode(recorded.params), recorded.last_tick.value_or(sim::kNever)};
}

void require_recorded(const Session& session) {
  if (session.is_recorded) return;
  throw Error(ErrorCode::conflict,
              "frame calls have moved this game, and were not recorded; open the project with "
              "SATCHEL_RECORD_FRAMES");
}

ReplayResult differs(sim::Tick tick, std::optional<std::int64_t> input, std::string message) {
  return {tick, false, Difference{tick, input, std::move(message)}};
}

}  // namespace

Recording record(const Session& session) {
  require_recorded(session);
  CheckpointRecorder tracer(session.base, session.origin);
  Recording recording{.origin = session.origin, .marks = tracer.take_marks()};
  auto owner = std::make_shared<std::vector<Document>>();
  for (const Input& input : session.inputs) {
    tracer.run(input);
    const Value params = owner->emplace_back(parse_json(input.params)).root();
    recording.inputs.push_back(
        {{std::string(input.command->name), Params(params)},
         input.last_tick == sim::kNever ? std::nullopt : std::optional(input.last_tick),
         tracer.take_marks()});
  }
  recording.hash = tracer.hash();
  recording.owner = std::move(owner);
  return recording;
}

ReplayResult replay(const store::Head& head, const Recording& recording) {
  if (recording.format > Recording::kFormat) {
    throw error_at(ErrorCode::invalid, "/recording/recording",
                   "this recording is from a later Satchel; upgrade");
  }
  CheckpointRecorder tracer(head, recording.origin);
  if (const auto tick = first_difference(recording.marks, tracer.take_marks())) {
    return differs(*tick, {}, "the game begins differently");
  }
  for (std::int64_t index = 0; index < std::ssize(recording.inputs); ++index) {
    const RecordedInput& recorded = recording.inputs[index];
    const Input input = input_of(recorded, index);
    std::string outcome = "turns out differently";
    std::optional<sim::Tick> refused_at;
    try {
      tracer.run(input);
    } catch (const Error& error) {
      outcome = "is now refused: " + error.message;
      refused_at = tracer.tick();
    }
    const auto tick = first_difference(recorded.marks, tracer.take_marks());
    if (tick || refused_at) {
      return differs(tick ? *tick : *refused_at, index,
                     fmt::format("{} {}", recorded.command, outcome));
    }
  }
  if (tracer.hash() != recording.hash) {
    return differs(tracer.tick(), {}, "the actors played the same, but the scene ends differently");
  }
  return {tracer.tick()};
}

std::shared_ptr<Session> rewind(const Session& session, sim::Tick tick) {
  require_recorded(session);
  const sim::Tick first = session.origin.save ? session.origin.save->tick : 0;
  if (tick < first || tick > session.world.tick()) {
    throw error_at(ErrorCode::invalid, "/tick",
                   fmt::format("this session can go back to ticks {} to {}, not {}", first,
                               session.world.tick(), tick));
  }
  auto earlier = std::make_shared<Session>(session.base, session.origin);
  for (const Input& input : session.inputs) {
    if (earlier->world.tick() == tick) break;
    Play play(earlier->world);
    play.last_tick = tick;
    earlier->run_again(input, play);
  }
  earlier->world.forget_events();
  return earlier;
}

void Checkpoint::describe(Fields<Checkpoint>& fields) {
  fields.add("tick", &Checkpoint::tick, "When").required();
  fields.add("hash", &Checkpoint::hash, "Of the events, the actors and the script state")
      .required();
}

void RecordedInput::describe(Fields<RecordedInput>& fields) {
  Call::describe(fields);
  fields.add("last_tick", &RecordedInput::last_tick, "Where a rewind cut it short")
      .at_least(0)
      .omit_default();
  fields.add("marks", &RecordedInput::marks, "What it led to").any_count();
}

void Recording::describe(Fields<Recording>& fields) {
  fields.add("recording", &Recording::format, "The version of this format").required();
  fields.add("origin", &Recording::origin, "Where the game began");
  fields.add("marks", &Recording::marks, "How it began");
  fields.add("inputs", &Recording::inputs, "The commands that changed it").required().any_count();
  fields.add("hash", &Recording::hash, "Of all that had changed by the end").required();
}

void Difference::describe(Fields<Difference>& fields) {
  fields.add("tick", &Difference::tick, "The first tick that differs");
  fields.add("input", &Difference::input, "The input that was running, from 0");
  fields.add("message", &Difference::message, "For people").any_length();
}

void ReplayResult::describe(Fields<ReplayResult>& fields) {
  fields.add("tick", &ReplayResult::tick, "How far the replay went");
  fields.add("same", &ReplayResult::same, "Whether it played as recorded");
  fields.add("difference", &ReplayResult::difference, "Where it did not");
}

}  // namespace satchel::protocol
