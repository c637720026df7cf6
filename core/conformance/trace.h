#pragma once

#include "conformance/abilities.h"
#include "protocol/dispatch/client.h"

namespace satchel::conformance {

// One request for an adapter, and what came of it in Satchel.
struct Turn {
  const protocol::Command* command = nullptr;
  std::string params;
  protocol::Reply reply;
  std::string state;  // The compared part of the state. Empty if no game is in play.
  std::optional<Project>
      project;  // If the request begins a game, the content that it is played on.
};

// Satchel's side of a game, played ahead so that the adapter can be sent all of it at once.
using Trace = std::vector<Turn>;

// Builds the turn for a request that `client` has just answered. Returns nothing for a request that
// the adapter is not sent. Edits are such requests: the adapter gets the edited project when a game
// next begins.
std::optional<Turn> turn_of(const protocol::Request& request, const protocol::Reply& reply,
                            protocol::Client& client, const Abilities& abilities);

}  // namespace satchel::conformance
