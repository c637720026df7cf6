#pragma once

#include "base/reflect/free_value.h"
#include "scenario/scenario.h"

namespace satchel::cli {

// A scenario's game, for a report to play back. Its timeline has a place for each tick, and one for
// the end of each step.
struct Playback {
  struct Caption {
    std::int64_t line = 0;
    std::string text;

    static void describe(Fields<Caption>& fields);
  };

  // One frame of play.view. It holds only what has changed since the previous shot.
  struct Shot {
    std::int64_t at = 0;
    std::int64_t step = 0;
    Map<FreeValue> parts;
    std::vector<FreeValue> objects;
    std::vector<FreeValue> gone;

    static void describe(Fields<Shot>& fields);
  };

  struct Moment {
    std::int64_t at = 0;
    FreeValue event;

    static void describe(Fields<Moment>& fields);
  };

  std::vector<Caption> steps;
  std::vector<Shot> shots;
  std::vector<Moment> events;

  // Plays the scenario again, and follows the session of its last play step. There are no shots if
  // no game began. In a long game, ticks are left out evenly to keep it to about `bytes`.
  static Playback of(const scenario::Scenario& scenario, const Project& project, std::size_t bytes);

  static void describe(Fields<Playback>& fields);
};

}  // namespace satchel::cli
