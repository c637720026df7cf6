#include "protocol/sessions/session.h"

#include <fmt/format.h>

#include <utility>

#include "base/json/json.h"
#include "base/text/text.h"
#include "protocol/dispatch/workspace.h"
#include "script/engine.h"
#include "sim/world/setup.h"

namespace satchel::protocol {
namespace {

Sequence<sim::Event> events_of(const sim::World& world) {
  return {world.events().size(),
          [&world](std::size_t first, std::size_t last, const auto& receive) {
            std::ranges::for_each(std::span(world.events()).subspan(first, last - first), receive);
          }};
}

}  // namespace

void Play::begin(const SessionParams& params) {
  wants_events_ = params.events;
  std::size_t events_to_keep = followed ? Feed::kBacklog : 0;
  if (params.events || observer) events_to_keep = sim::World::kMaxEvents;
  world.begin(events_to_keep);
}

void Play::begin(const ActorParams& params) {
  begin(static_cast<const SessionParams&>(params));
  act_as(params.actor);
}

void Play::act_as(std::string_view name) {
  actor = world.find_actor(name);
  if (actor) return;
  Suggestion suggestion(name);
  for (const sim::Actor& known : world.state().actors) suggestion.consider(known.name);
  throw error_at(ErrorCode::not_found, "/actor",
                 fmt::format("no actor named {} has joined{}", quote(name), suggestion.hint()));
}

void Play::finish(PlayResult& result) {
  const sim::Tick turns = world.turns_spent();
  world.settle();
  pass_time(turns);
  result.tick = world.tick();
  result.stale = stale;
  if (wants_events_) result.events = events_of(world);
}

void Play::pass_time(sim::Tick ticks, sim::ActorHandle walker) const {
  if (ticks > sim::kMaxTicksAtOnce) {
    throw Error(ErrorCode::too_large, fmt::format("one command passes at most {}, not {}",
                                                  counted(sim::kMaxTicksAtOnce, "tick"), ticks));
  }
  sim::pass_time(world, {std::min(ticks, last_tick - world.tick()), walker, observer});
}

void Origin::describe(Fields<Origin>& fields) {
  fields.add("seed", &Origin::seed, "Of a fresh game");
  fields.add("scene", &Origin::scene, "Of a fresh game");
  fields.add("save", &Origin::save, "The state to carry on from instead").omit_default();
  fields.add("developer", &Origin::developer, "Whether developer commands are on").omit_default();
}

Session::Session(const store::Head& head, Origin from, std::vector<std::string>* warnings)
    : base(head), origin(std::move(from)), world(head.project, script::load_scripts(head.project)) {
  world.begin(sim::World::kMaxEvents);
  if (!origin.save) {
    sim::start_game(world, origin.seed, origin.scene);
  } else if (auto found = sim::restore(world, *origin.save); warnings != nullptr) {
    *warnings = std::move(found);
  }
  world.settle();
  world.commit();
  feed.append(world);
}

void Session::run(Play& play, const Command& command, const Params& params, bool dry_run,
                  JsonWriter& result) {
  const auto work = [&] { command.run(play, params, result); };
  if (!attempt(play, std::ref(work), dry_run)) return;
  record({&command, encode(params), world.tick() == play.last_tick ? play.last_tick : sim::kNever});
}

bool Session::attempt(Play& play, const std::function<void()>& work, bool dry_run) {
  play.developer = origin.developer;
  play.followed = feed.is_followed();
  const auto before = std::pair(world.activity(), world.tick());
  try {
    work();
  } catch (...) {
    world.rollback();
    throw;
  }
  if (dry_run) {
    world.rollback();
    return false;
  }
  world.commit();
  feed.append(world);
  return before != std::pair(world.activity(), world.tick());
}

void Session::record(Input input) {
  if (!is_recorded) return;
  inputs.push_back(std::move(input));
  if (inputs.size() % kInputsKept != 0) return;
  if (next_origin) {
    origin.save = std::move(next_origin);
    inputs.erase(inputs.begin(), inputs.begin() + kInputsKept);
  }
  next_origin = sim::capture(world, sim::SaveScope::changes);
}

void Session::stop_recording() {
  is_recorded = false;
  inputs.clear();
  next_origin.reset();
}

void Session::run_again(const Input& input, Play& play) {
  const Document params = parse_json(input.params);
  std::string unused;
  JsonWriter result(unused);
  play.recorded = true;
  play.last_tick = std::max(std::min(play.last_tick, input.last_tick), world.tick());
  run(play, *input.command, Params(params.root()), false, result);
}

bool SessionContext::is_for_developers() const { return workspace_.is_for_developers(); }

Session& SessionContext::open(std::string_view name) {
  held_.reset();
  return *held_.emplace(sessions_.hold(name)).session;
}

void SessionContext::install(const SessionParams& params, std::shared_ptr<Session> session,
                             PlayResult& result) {
  std::unique_lock installing(session->mutex);
  if (!dry_run_) sessions_.set(params.session, session);
  if (workspace_.keeps_events()) {
    session->feed.follow();
    session->feed.append(session->world);
  }
  held_.emplace(HeldSession{std::move(session), std::move(installing)});
  result = this->result(params);
  if (params.events) result.events = events_of(held_->session->world);
}

void SessionContext::stop(const std::string& name) {
  if (!dry_run_) sessions_.set(name, nullptr);
}

PlayResult SessionContext::result(const SessionParams& params) const {
  return {held_->session->world.tick(),
          params.events ? std::optional(Sequence<sim::Event>()) : std::nullopt, is_stale()};
}

void SessionContext::play(const Command& command, const Params& params, JsonWriter& result) {
  const Value given = params.value()["session"];
  const std::string_view name = given.is_text() ? given.text() : kDefaultSession;
  Session& session = open(name);
  Play play(session.world);
  play.stale = is_stale();
  if (const TickWatcher& watch = workspace_.tick_watcher(); watch && !dry_run_)
    play.observer = [&] { watch(name, session.world); };
  session.run(play, command, params, dry_run_, result);
  session.world.forget_events();
}

void SessionContext::with_history(const std::function<void(store::History&)>& work) const {
  workspace_.write(dry_run_, work);
}

bool SessionContext::is_stale() const {
  const store::Head& base = held_->session->base;
  return base.position.revision != head_.position.revision ||
         base.project.hash() != head_.project.hash();
}

}  // namespace satchel::protocol
