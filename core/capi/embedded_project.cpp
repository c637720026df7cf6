#include "capi/embedded_project.h"

#include <fmt/format.h>

#include "protocol/dispatch/client.h"
#include "sim/space/movement.h"

namespace satchel {
namespace {

store::ProjectLock lock_of(const fs::path& path) {
  const auto taken = [&](std::string_view how) {
    return Error(ErrorCode::unavailable,
                 fmt::format("{} {}; or open an export of it", path.string(), how));
  };
  std::optional<store::ProjectLock> lock = store::ProjectLock::acquire(
      resolve(path), [&] { throw taken("is open elsewhere; close it there first"); });
  if (!lock) throw taken("belongs to a daemon; run `satchel daemon stop`");
  return std::move(*lock);
}

// Written so that NaN fails too.
bool is_coordinate(double value) { return std::abs(value) <= Vec3::kMaxCoordinate; }

}  // namespace

ProjectSource ProjectSource::file(const fs::path& path, bool may_be_new) {
  if (protocol::is_export(path)) {
    return {std::nullopt, store::memory_storage(protocol::read_project_file(path)),
            fmt::format("{} is an export, and is read-only; open a project file to keep edits and "
                        "saves, or use satchel_open_json to keep them in memory",
                        path.string())};
  }
  if (!may_be_new && !FileStamp::of(path)) {
    throw Error(ErrorCode::unavailable,
                fmt::format("there is no project {}; SATCHEL_CREATE begins one", path.string()));
  }
  return {lock_of(path), store::file_storage(resolve(path))};
}

ProjectSource ProjectSource::exported(std::string json) {
  return {std::nullopt,
          store::memory_storage(protocol::read_project_text(std::move(json), "the JSON"))};
}

EmbeddedProject::EmbeddedProject(ProjectSource source, bool records_frames)
    : lock_(std::move(source.lock)),
      workspace_(std::move(source.storage), std::move(source.read_only_reason)),
      records_frames_(records_frames) {
  workspace_.keep_events();
  workspace_.head();
}

template <class Act, class WriteParams>
void EmbeddedProject::frame(std::string_view name, std::string_view command, const Act& act,
                            const WriteParams& write_params) {
  const protocol::HeldSession held = workspace_.sessions().hold(name);
  protocol::Play play(held.session->world);
  const auto work = [&] {
    protocol::PlayResult unused;
    play.begin(protocol::SessionParams{.events = false});
    act(play);
    play.finish(unused);
  };
  if (!held.session->attempt(play, std::ref(work))) return;
  if (!records_frames_) return held.session->stop_recording();

  protocol::Input input{&protocol::find_command(command)};
  JsonWriter json(input.params);
  json.open_map();
  write_params(json);
  json.close_map();
  held.session->record(std::move(input));
}

void EmbeddedProject::set_position(std::string_view session, std::string_view actor,
                                   Vec3 position) {
  if (!is_coordinate(position.x) || !is_coordinate(position.y) || !is_coordinate(position.z)) {
    throw Error(ErrorCode::invalid,
                fmt::format("coordinates must be from {:g} to {:g}, not [{}, {}, {}]",
                            -Vec3::kMaxCoordinate, Vec3::kMaxCoordinate, position.x, position.y,
                            position.z));
  }
  const Vec3 to = position + Vec3();  // Turns -0 into 0, as reading it from JSON does.
  frame(
      session, "play.teleport",
      [&](protocol::Play& play) {
        play.act_as(actor);
        // A game sets the position on every frame. Teleporting closes an open container, so do it
        // only if the actor has moved.
        if (play.world[play.actor].position != to) sim::teleport(play.world, play.actor, to);
      },
      [&](JsonWriter& params) {
        params.key("actor").text(actor);
        Codec<Vec3>::write(to, {params.key("to")});
      });
}

void EmbeddedProject::step(std::string_view session, sim::Tick ticks) {
  if (ticks < 0)
    throw Error(ErrorCode::invalid, fmt::format("ticks must be at least 0, not {}", ticks));
  frame(
      session, "play.step", [&](const protocol::Play& play) { play.pass_time(ticks); },
      [&](JsonWriter& params) { params.key("ticks").integer(ticks); });
}

}  // namespace satchel
