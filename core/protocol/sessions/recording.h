#pragma once

#include "protocol/sessions/session.h"

namespace satchel::protocol {

// What happened in one tick, or in one command between ticks: a hash of its events, and of the
// actors and script state afterwards.
struct Checkpoint {
  sim::Tick tick = 0;
  std::string hash;

  bool operator==(const Checkpoint&) const = default;
  static void describe(Fields<Checkpoint>& fields);
};

struct RecordedInput : Call {
  std::optional<sim::Tick> last_tick;
  std::vector<Checkpoint> marks;

  static void describe(Fields<RecordedInput>& fields);
};

// A game as a file: its inputs, and enough about their outcome to find where a rerun differs.
struct Recording {
  static constexpr std::int64_t kFormat = 1;

  std::int64_t format = kFormat;
  Origin origin;
  std::vector<Checkpoint> marks;
  std::vector<RecordedInput> inputs;
  std::string hash;

  // Holds the params of `inputs` when they were not read from a request.
  std::shared_ptr<const std::vector<Document>> owner;

  static void describe(Fields<Recording>& fields);
};

struct Difference {
  sim::Tick tick = 0;
  std::optional<std::int64_t> input;
  std::string message;

  static void describe(Fields<Difference>& fields);
};

struct ReplayResult {
  sim::Tick tick = 0;
  bool same = true;
  std::optional<Difference> difference;

  static void describe(Fields<ReplayResult>& fields);
};

Recording record(const Session& session);

// Runs the recording on other content, up to the first difference.
ReplayResult replay(const store::Head& head, const Recording& recording);

// Returns the session as it was when that tick had just ended, before any command given during it.
std::shared_ptr<Session> rewind(const Session& session, sim::Tick tick);

}  // namespace satchel::protocol
