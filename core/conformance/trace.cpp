#include "conformance/trace.h"

namespace satchel::conformance {

std::optional<Turn> turn_of(const protocol::Request& request, const protocol::Reply& reply,
                            protocol::Client& client, const Abilities& abilities) {
  const bool begins_game = request.command == "play.start" || request.command == "play.load";
  if (!abilities.has(request.command) || request.command == "play.state" || request.dry_run ||
      (begins_game && reply.error)) {
    return std::nullopt;
  }
  Turn turn{&protocol::find_command(request.command), encode(request.params), reply};
  if (begins_game) turn.project = client.snapshot();
  protocol::Reply state =
      client.send({{"play.state", protocol::Params(abilities.state_params().root())}});
  if (!state.error)
    turn.state = abilities.state().extract(parse_json(std::move(state.json)).root()["result"]);
  return turn;
}

}  // namespace satchel::conformance
