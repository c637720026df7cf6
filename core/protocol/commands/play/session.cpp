#include "protocol/views/state_view.h"
#include "sim/bags/ledger.h"
#include "sim/space/respawn.h"
#include "sim/world/setup.h"

namespace satchel::protocol {
namespace {

struct StartParams : SessionParams {
  std::int64_t seed = 0;
  std::optional<std::string> scene;
  std::optional<bool> developer;

  static void describe(Fields<StartParams>& fields) {
    fields.add("seed", &StartParams::seed, "Decides every random draw");
    fields
        .add("scene", &StartParams::scene,
             "Where to begin: main or, if that is empty, where the first spawn point is")
        .name(kMaxNameLength);
    fields.add("developer", &StartParams::developer,
               "Allows play.spawn; on in scenarios, and otherwise off");
    SessionParams::describe(fields);
  }
};

PlayResult start(SessionContext& context, const StartParams& params) {
  PlayResult result;
  context.install(params,
                  std::make_shared<Session>(
                      context.head(),
                      Origin{params.seed,
                             params.scene ? *params.scene : context.head().project.starting_scene(),
                             {},
                             params.developer.value_or(context.is_for_developers())}),
                  result);
  return result;
}

PlayResult stop(SessionContext& context, const SessionParams& params) {
  context.open(params.session);
  context.stop(params.session);
  return context.result(params);
}

struct JoinParams : SessionParams {
  std::string actor;
  std::optional<Vec3> position;

  static void describe(Fields<JoinParams>& fields) {
    fields.add("actor", &JoinParams::actor, "A name for the newcomer")
        .required()
        .name(kMaxNameLength);
    fields.add("position", &JoinParams::position, "Where it appears; the spawn point if left out");
    SessionParams::describe(fields);
  }
};

PlayResult join(Play& play, const JoinParams& params) {
  sim::join(play.world, params.actor, params.position);
  return {};
}

PlayResult next_round(Play& play, const SessionParams& /*params*/) {
  start_next_round(play.world);
  return {};
}

struct StateParams : ActorParams {
  std::optional<std::vector<std::string>> only;

  static void describe(Fields<StateParams>& fields) {
    fields.add("only", &StateParams::only,
               "Top-level keys to give; tick and stale are always there");
    ActorParams::describe(fields);
  }
};

StateView state(Play& play, const StateParams& params) {
  if (params.only) Fields<StateView>::get().select(*params.only, Path("only"));
  return view_state(play.world, [&](std::string_view part) {
    return !params.only || std::ranges::count(*params.only, part) != 0;
  });
}

struct LedgerResult : PlayResult {
  bool balanced = true;
  Map<sim::Statement> items;
  Map<sim::Statement> currencies;

  static void describe(Fields<LedgerResult>& fields) {
    PlayResult::describe(fields);
    fields.add("balanced", &LedgerResult::balanced,
               "False would mean that Satchel copied or lost an item or money");
    fields.add("items", &LedgerResult::items, "By item id");
    fields.add("currencies", &LedgerResult::currencies,
               "The money in actors' balances, by currency");
  }
};

LedgerResult ledger(Play& play, const SessionParams& /*params*/) {
  LedgerResult result{.items = audit_items(play.world), .currencies = audit_money(play.world)};
  const auto is_balanced = [](const auto& line) { return line.second.balanced; };
  result.balanced = std::ranges::all_of(result.items, is_balanced) &&
                    std::ranges::all_of(result.currencies, is_balanced);
  return result;
}

struct SessionList {
  Map<std::int64_t> sessions;

  static void describe(Fields<SessionList>& fields) {
    fields.add("sessions", &SessionList::sessions, "The revision that each is playing, by name");
  }
};

SessionList list_sessions(SessionContext& context, const Nothing& /*params*/) {
  SessionList result;
  for (const auto& [name, session] : context.sessions().all())
    result.sessions[name] = session->base.position.revision;
  return result;
}

}  // namespace

Commands play_session_commands() {
  return {
      command<start>("play.start", "Begin a game at tick 0, on the project as it is now",
                     R"({"seed": 7})"),
      command<stop>("play.stop", "End a game"),
      command<list_sessions>("play.sessions", "List the games in play"),
      command<join>("play.join", "Add an actor, with the starting kit",
                    R"({"actor": "rival", "position": [5, 0]})"),
      command<next_round>("play.round", "Begin the next round"),
      command<state>("play.state", "Read the state of a game", R"({"only": ["player"]})"),
      command<ledger>("play.ledger", "Read where every unit came from and went"),
  };
}

}  // namespace satchel::protocol
