#include "cli/html/playback.h"

#include <fmt/format.h>

#include <deque>
#include <utility>

#include "protocol/views/frame_view.h"
#include "scenario/runner.h"
#include "scenario/writer.h"

namespace satchel::cli {
namespace {

constexpr std::size_t kMostEvents = 5000;
constexpr std::size_t kLongestCaption = 200;

// Returns the session that a play command is for, or nothing for any other command.
std::optional<std::string_view> session_of(const scenario::Exchange& exchange) {
  if (exchange.step.command->params().outline.field("session") == nullptr) return std::nullopt;
  const Value name = exchange.request.params.value()["session"];
  return name.is_text() ? name.text() : protocol::kDefaultSession;
}

// What a first run measures, so that the second knows how often to record a frame.
struct Pacing {
  std::string session;
  Map<std::size_t> busy_ticks;

  Pacing(const scenario::Scenario& scenario, const Project& project) {
    scenario::RunOptions options;
    options.after_tick = [&](std::string_view name, const sim::World& /*world*/) {
      ++busy_ticks[std::string(name)];
    };
    options.after_step =
        [&](const scenario::Exchange& exchange) -> std::optional<scenario::Failure> {
      if (const auto name = session_of(exchange)) session = *name;
      return std::nullopt;
    };
    scenario::run_scenario(scenario, project, options);
  }
};

class Camera {
 public:
  Camera(std::string session, double bytes_a_tick)
      : session_(std::move(session)), bytes_a_tick_(bytes_a_tick) {}

  void after_tick(std::string_view session, const sim::World& world) {
    if (session != session_) return;
    credit_ += bytes_a_tick_;
    if (credit_ < 0) return;
    const Document frame = parse_json(encode(protocol::view_frame(world, sim::kPlayer)));
    credit_ -= static_cast<double>(shoot(frame.root(), place_of(world.tick())));
  }

  void after_step(const scenario::Exchange& exchange) {
    if (session_of(exchange) == session_) follow(exchange);
    const scenario::ScenarioStep& step = exchange.step;
    const std::string text = fmt::format(
        "{} {}", step.is_expect ? "expect" : step.command->name,
        scenario::spelt(step.is_expect ? step.result : exchange.request.params.value()));
    playback_.steps.push_back({step.source->document.line_at(step.whole.offset()),
                               fmt::format("{:.{}}", text, kLongestCaption)});
  }

  Playback finish() {
    playback_.events.assign(events_.begin(), events_.end());
    return std::move(playback_);
  }

 private:
  std::int64_t place_of(sim::Tick tick) const { return at_ + std::max<sim::Tick>(tick - tick_, 1); }

  void follow(const scenario::Exchange& exchange) {
    const Document params = parse_json(encode(Map<std::string>{{"session", session_}}));
    const Document view =
        parse_json(exchange.client.send({{"play.view", protocol::Params(params.root())}}).json);
    const Value frame = view.root()["result"];
    if (!frame.exists()) return;

    // Starting, loading and rewinding change the tick, but take up no ticks on the timeline.
    const auto tick = decode<sim::Tick>(frame["tick"]);
    const sim::Tick passed = exchange.step.command->runs_on<protocol::Play>() ? tick - tick_ : 0;
    const std::int64_t end =
        playback_.shots.empty() ? 0 : std::max(at_ + passed, playback_.shots.back().at) + 1;
    const Document reply = parse_json(exchange.reply.json);
    for (const Value event : reply.root()["result"]["events"]) {
      events_.push_back(
          {std::min(place_of(decode<sim::Tick>(event["tick"])), end), {to_json(event)}});
      if (events_.size() > kMostEvents) events_.pop_front();
    }
    shoot(frame, end);
    at_ = end;
    tick_ = tick;
  }

  // Records a frame, and returns roughly its size in bytes.
  std::size_t shoot(Value frame, std::int64_t at) {
    Playback::Shot shot{at, std::ssize(playback_.steps)};
    std::size_t bytes = sizeof shot;
    const auto differs = [&](std::string& known, Value now) {
      std::string json = to_json(now);
      if (known == json) return false;
      bytes += json.size();
      known = std::move(json);
      return true;
    };
    for (const Field& field : Fields<protocol::FrameView>::get().all()) {
      std::string& known = parts_[std::string(field.name)];
      if (field.name != "objects" && differs(known, frame[field.name]))
        shot.parts.emplace(field.name, FreeValue{known});
    }

    Map<std::string> before = std::exchange(objects_, {});
    for (const Value object : frame["objects"]) {
      const std::string id(object["id"].text());
      std::string& known = objects_[id];
      if (auto old = before.extract(id)) known = std::move(old.mapped());
      if (differs(known, object)) shot.objects.push_back({known});
    }
    for (const auto& gone : before) shot.gone.push_back({gone.first});
    playback_.shots.push_back(std::move(shot));
    return bytes;
  }

  const std::string session_;
  const double bytes_a_tick_;
  double credit_ = 0;
  std::int64_t at_ = 0;  // The position on the timeline at which the last step ended.
  sim::Tick tick_ = 0;   // The tick at which it ended.
  Map<std::string> parts_;
  Map<std::string> objects_;
  std::deque<Playback::Moment> events_;
  Playback playback_;
};

}  // namespace

Playback Playback::of(const scenario::Scenario& scenario, const Project& project,
                      std::size_t bytes) {
  Pacing rehearsal(scenario, project);
  const std::size_t ticks = std::max<std::size_t>(rehearsal.busy_ticks[rehearsal.session], 1);
  Camera camera(rehearsal.session, static_cast<double>(bytes) / static_cast<double>(ticks));
  scenario::RunOptions options;
  options.after_tick = [&](std::string_view session, const sim::World& world) {
    camera.after_tick(session, world);
  };
  options.after_step = [&](const scenario::Exchange& exchange) -> std::optional<scenario::Failure> {
    camera.after_step(exchange);
    return std::nullopt;
  };
  scenario::run_scenario(scenario, project, options);
  return camera.finish();
}

void Playback::Caption::describe(Fields<Caption>& fields) {
  fields.add("line", &Caption::line, "In its file");
  fields.add("text", &Caption::text, "The command and its params");
}

void Playback::Shot::describe(Fields<Shot>& fields) {
  fields.add("at", &Shot::at, "Its place on the timeline");
  fields.add("step", &Shot::step, "The step that was running, from 0");
  fields.add("parts", &Shot::parts, "The frame's keys that changed, but for its objects");
  fields.add("objects", &Shot::objects, "Those that came or changed");
  fields.add("gone", &Shot::gone, "The ids of those that went");
}

void Playback::Moment::describe(Fields<Moment>& fields) {
  fields.add("at", &Moment::at, "Its place on the timeline");
  fields.add("event", &Moment::event, "What happened");
}

void Playback::describe(Fields<Playback>& fields) {
  fields.add("steps", &Playback::steps, "Those that ran");
  fields.add("shots", &Playback::shots, "In order");
  fields.add("events", &Playback::events, "The latest ones, in order");
}

}  // namespace satchel::cli
