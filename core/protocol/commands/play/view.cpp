#include "protocol/views/frame_view.h"

namespace satchel::protocol {
namespace {

struct ViewParams : ActorParams, Sight {
  static void describe(Fields<ViewParams>& fields) {
    Sight::describe(fields);
    ActorParams::describe(fields);
  }
};

FrameView view(Play& play, const ViewParams& params) {
  return view_frame(play.world, play.actor, params);
}

}  // namespace

Commands play_view_commands() {
  return {
      command<view>("play.view", "Read what it takes to draw a game: its map and its screens",
                    R"({"radius": 12})"),
  };
}

}  // namespace satchel::protocol
