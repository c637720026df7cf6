#pragma once

#include "conformance/trace.h"
#include "sim/world/world.h"

namespace satchel::conformance {

struct GivenLevel {
  std::int64_t level = 0;

  static void describe(Fields<GivenLevel>& fields);
};

struct NewStack {
  std::string id;
  std::int64_t stack = 0;

  static void describe(Fields<NewStack>& fields);
};

// The params of every command that sequences use, typed so that the shrinker can work on them.
struct StepParams {
  std::string item;
  std::int64_t count = 0;
  std::optional<GivenLevel> state;
  std::string bag;
  std::string from;
  std::string to;
  std::string with;
  std::int64_t shop = 0;
  std::int64_t add = 0;
  std::int64_t amount = 0;
  std::string name;
  std::optional<NewStack> value;

  static void describe(Fields<StepParams>& fields);
};

struct TrialStep {
  std::string_view command;
  StepParams params;

  std::string params_json() const { return encode(params, true); }
};

// A sequence, and the project that it is played on. It begins with a play.start, which is not
// listed.
struct Trial {
  Project project;
  std::vector<TrialStep> steps;
};

// Plays a sequence in Satchel, step by step, and keeps the trace for an adapter.
class ReferenceGame {
 public:
  // Throws if the game cannot begin.
  ReferenceGame(const Project& project, const Abilities& abilities);
  ReferenceGame(const Trial& trial, const Abilities& abilities);

  // Plays a step and returns the reply. A step that names something that does not exist is left out
  // and has no reply, because an adapter is tested on rules and not on spelling.
  std::optional<protocol::Reply> play(const TrialStep& step);

  // The reference is valid until the next step.
  const sim::World& world();
  const Trial& trial() const { return trial_; }
  const Abilities& abilities() const { return abilities_; }
  const Trace& trace() const { return trace_; }
  // Returns the trial, cut off at a turn of the trace.
  Trial up_to(std::size_t turn) const;

 private:
  void note(const protocol::Request& request, const protocol::Reply& reply);

  const Abilities& abilities_;
  protocol::LocalClient client_;
  Trial trial_;
  Trace trace_;
  std::vector<std::size_t> steps_by_turn_;
};

}  // namespace satchel::conformance
