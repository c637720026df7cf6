#include "protocol/sessions/recording.h"

namespace satchel::protocol {
namespace {

struct RewindParams : SessionParams {
  sim::Tick tick = 0;

  static void describe(Fields<RewindParams>& fields) {
    fields.add("tick", &RewindParams::tick, "Back to when this tick had just ended")
        .required()
        .at_least(0);
    SessionParams::describe(fields);
  }
};

PlayResult rewind_to(SessionContext& context, const RewindParams& params) {
  PlayResult result;
  context.install(params, rewind(context.open(params.session), params.tick), result);
  return result;
}

struct RecordResult : PlayResult {
  Recording recording;

  static void describe(Fields<RecordResult>& fields) {
    PlayResult::describe(fields);
    fields.add("recording", &RecordResult::recording, "For play.replay or `satchel replay`");
  }
};

RecordResult get_recording(SessionContext& context, const SessionParams& params) {
  Recording recording = record(context.open(params.session));
  return {context.result(params), std::move(recording)};
}

struct ReplayParams {
  Recording recording;

  static void describe(Fields<ReplayParams>& fields) {
    fields.add("recording", &ReplayParams::recording, "From play.recording").required();
  }
};

ReplayResult run_replay(SessionContext& context, const ReplayParams& params) {
  return replay(context.head(), params.recording);
}

}  // namespace

Commands play_recording_commands() {
  return {
      command<rewind_to>("play.rewind", "Take a game back to an earlier tick", R"({"tick": 0})"),
      command<get_recording>("play.recording", "Read a game's inputs, and what they led to"),
      command<run_replay>("play.replay",
                          "Run a recording on the project as it is now, and find where it differs",
                          R"({"recording": {"recording": 1, "inputs": [], "hash": ""}})"),
  };
}

}  // namespace satchel::protocol
