#include "protocol/sessions/session.h"
#include "sim/space/movement.h"
#include "sim/space/pathfinding.h"
#include "sim/world/setup.h"

namespace satchel::protocol {
namespace {

struct StepParams : ActorParams {
  std::optional<std::int64_t> ticks;
  std::optional<double> seconds;

  static void describe(Fields<StepParams>& fields) {
    fields.add("ticks", &StepParams::ticks, "How long; one tick if neither is given").at_least(0);
    fields.add("seconds", &StepParams::seconds, "Or how long, to the nearest tick").range(0, 1e12);
    ActorParams::describe(fields);
  }
};

PlayResult step(Play& play, const StepParams& params) {
  if (params.ticks && params.seconds)
    throw error_at(ErrorCode::invalid, "/seconds", "give ticks or seconds, not both");
  play.pass_time(params.seconds ? play.world.content().ticks(*params.seconds)
                                : params.ticks.value_or(1));
  return {};
}

struct WalkParams : ActorParams {
  std::optional<std::int64_t> ticks;

  template <class T>
  static void describe(Fields<T>& fields) {
    fields
        .add("ticks", &WalkParams::ticks,
             "Pass at most this many; the rest of the way waits for more time")
        .at_least(0);
    ActorParams::describe(fields);
  }
};

struct WalkResult : PlayResult {
  bool arrived = false;

  static void describe(Fields<WalkResult>& fields) {
    PlayResult::describe(fields);
    fields.add("arrived", &WalkResult::arrived, "False if a solid stopped it, or time ran out");
  }
};

WalkResult walk(Play& play, std::vector<Vec3> path, const WalkParams& params) {
  const Vec3 end = path.back();
  set_path(play.world, play.actor, std::move(path));
  play.pass_time(params.ticks.value_or(sim::kMaxTicksAtOnce), play.actor);
  const sim::Actor& actor = play.world[play.actor];
  return {.arrived = !actor.path && (actor.position - end).length() <= sim::kTolerance};
}

struct MoveParams : WalkParams {
  std::optional<Vec3> to;
  std::vector<Vec3> path;

  static void describe(Fields<MoveParams>& fields) {
    fields.add("to", &MoveParams::to, "Where to go, in a straight line");
    fields.add("path", &MoveParams::path, "Or points to go through");
    WalkParams::describe(fields);
  }
};

WalkResult move(Play& play, const MoveParams& params) {
  if (params.to.has_value() != params.path.empty()) {
    throw error_at(ErrorCode::invalid, "/to",
                   R"(give either "to", or a "path" of at least one point)");
  }
  return walk(play, params.to ? std::vector{*params.to} : params.path, params);
}

struct GotoParams : WalkParams {
  ObjectRef object;

  static void describe(Fields<GotoParams>& fields) {
    fields.add("object", &GotoParams::object, "What to get in reach of").required();
    WalkParams::describe(fields);
  }
};

WalkResult go_to(Play& play, const GotoParams& params) {
  const sim::ObjectHandle object = find_object(play.world, params.object, Path("object"));
  return walk(play, find_path(play.world, play.actor, object), params);
}

struct TeleportParams : ActorParams {
  Vec3 to;

  static void describe(Fields<TeleportParams>& fields) {
    fields.add("to", &TeleportParams::to, "Where to appear").required();
    ActorParams::describe(fields);
  }
};

PlayResult teleport(Play& play, const TeleportParams& params) {
  sim::teleport(play.world, play.actor, params.to);
  return {};
}

}  // namespace

Commands play_time_commands() {
  return {
      command<step>("play.step", "Let time pass", R"({"seconds": 1.5})"),
      command<move>("play.move", "Walk at move_speed until there, or stopped by a solid",
                    R"({"to": [3, 0]})"),
      command<go_to>("play.goto", "Walk to an object, round walls and shut doors",
                     R"({"object": "chest"})"),
      command<teleport>("play.teleport", "Put an actor somewhere, taking no time",
                        R"({"to": [3, 0]})"),
  };
}

}  // namespace satchel::protocol
