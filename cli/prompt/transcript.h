#pragma once

#include <set>

#include "cli/prompt/forms.h"
#include "scenario/writer.h"

namespace satchel::cli {

// Whether the game's rules refused the command, as with `bag_full`, rather than the user mistyping
// it, as with `not_found`.
bool is_a_rule_of_the_game(ErrorCode code);

// What has been played since the game began, as the steps of a scenario that expects it again.
class Transcript {
 public:
  // Adds a step, unless the command only reads the state or was mistyped.
  void note(const Order& order, const protocol::Reply& reply);

  // Returns the steps, followed by one that expects this result of play.state.
  std::vector<scenario::StepText> steps_to(Value state) const;

 private:
  std::string events_to_expect(Value events);

  std::vector<scenario::StepText> steps_;
  std::set<std::string, std::less<>> items_;  // Those that any event named.
};

}  // namespace satchel::cli
