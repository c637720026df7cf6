#pragma once

#include <atomic>
#include <mutex>

#include "protocol/dispatch/command.h"
#include "protocol/sessions/feed.h"
#include "sim/save/save.h"
#include "sim/world/clock.h"
#include "store/history.h"

namespace satchel::protocol {

class Workspace;

struct SessionParams {
  std::string session{kDefaultSession};
  bool events = true;

  template <class T>
  static void describe(Fields<T>& fields) {
    fields.add("session", &SessionParams::session, "Which game").name(kMaxNameLength);
    fields.add("events", &SessionParams::events, "False leaves the events out of the result");
  }
};

struct ActorParams : SessionParams {
  std::string actor{sim::kPlayerName};

  template <class T>
  static void describe(Fields<T>& fields) {
    fields.add("actor", &ActorParams::actor, "Who acts").name(kMaxNameLength);
    SessionParams::describe(fields);
  }
};

struct PlayResult {
  sim::Tick tick = 0;
  std::optional<Sequence<sim::Event>> events;
  bool stale = false;

  template <class T>
  static void describe(Fields<T>& fields) {
    fields.add("tick", &PlayResult::tick, "The tick afterwards");
    fields.add("events", &PlayResult::events, "What the command caused, in order").omit_default();
    fields.add("stale", &PlayResult::stale,
               "Whether the project has changed since the session began");
  }
};

// What a play command works on: the world, the acting actor, and how the command is being run.
class Play {
 public:
  explicit Play(sim::World& played) : world(played) {}

  sim::World& world;
  sim::ActorHandle actor;
  bool stale = false;
  bool developer = false;
  bool followed = false;
  bool recorded = false;  // The command is from a recording, so it was accepted once.
  // These are for running recorded inputs again. Time stops at `last_tick`, and `observer` is
  // called after each tick in which something happened.
  sim::Tick last_tick = sim::kNever;
  std::function<void()> observer;

  void begin(const SessionParams& params);
  void begin(const ActorParams& params);
  // Throws `not_found`.
  void act_as(std::string_view name);
  // Runs the script hooks, passes the turns that the command spent, and fills in the fields that
  // every result has.
  void finish(PlayResult& result);

  // Throws `too_large` for more than one command may pass.
  void pass_time(sim::Tick ticks, sim::ActorHandle walker = {}) const;
  sim::ItemHandle item(std::string_view id) const { return world.content().item(id, Path("item")); }

 private:
  bool wants_events_ = true;
};

template <>
struct Around<Play> {
  template <class P>
  static void before(Play& play, const P& params) {
    play.begin(params);
  }
  static void after(Play& play, PlayResult& result) { play.finish(result); }
};

// Where a game begins: afresh, or from a save.
struct Origin {
  std::int64_t seed = 0;
  std::string scene{kMainScene};
  std::optional<sim::SavedGame> save;
  bool developer = false;

  static void describe(Fields<Origin>& fields);
};

// A command that changed a game.
struct Input {
  const Command* command = nullptr;
  std::string params;
  sim::Tick last_tick = sim::kNever;  // Where a rewind cut it short.
};

// A game in play on a snapshot of the project. While it is recorded, its origin and inputs
// reproduce its world.
struct Session {
  // Rewinding reaches back this many inputs at least, and twice as many at most.
  static constexpr std::size_t kInputsKept = 100'000;

  // Begins the game, leaving its first events in the world. A save may give warnings.
  Session(const store::Head& head, Origin from, std::vector<std::string>* warnings = nullptr);

  // Runs a play command, and records it if it changed the game.
  void run(Play& play, const Command& command, const Params& params, bool dry_run,
           JsonWriter& result);
  void run_again(const Input& input, Play& play);
  // Runs `work`, and rolls it back if it throws or this is a dry run. Returns whether the game
  // changed. If it did, the caller must call record() or stop_recording().
  bool attempt(Play& play, const std::function<void()>& work, bool dry_run = false);
  void record(Input input);
  void stop_recording();

  store::Head base;
  Origin origin;
  std::vector<Input> inputs;
  sim::World world;
  // The state after the first kInputsKept inputs. It becomes the origin when those are discarded.
  std::optional<sim::SavedGame> next_origin;
  bool is_recorded = true;
  std::mutex mutex;
  Feed feed;
};

// A session that no other thread can use meanwhile.
struct HeldSession {
  std::shared_ptr<Session> session;
  std::unique_lock<std::mutex> lock;
};

class Sessions {
 public:
  static constexpr std::size_t kMax = 1024;

  // Well under the daemon's limit on connections, so that commands always get through.
  static constexpr std::size_t kMaxFollowers = 256;

  // Counts as one of the clients that wait on a feed, for as long as it exists. Throws `too_large`
  // if there are kMaxFollowers already.
  struct Follower {
    Follower(Sessions& among, std::string_view name);
    Follower(const Follower&) = delete;
    Follower& operator=(const Follower&) = delete;
    ~Follower() { --sessions.followers_; }

    Sessions& sessions;
    std::shared_ptr<Session> session;
  };

  // Both throw `not_found`.
  std::shared_ptr<Session> get(std::string_view name) const;
  HeldSession hold(std::string_view name) const;
  Map<std::shared_ptr<Session>> all() const;
  // Stores a session under the name, replacing any other. A null pointer ends the session.
  void set(const std::string& name, std::shared_ptr<Session> session);
  // Ends them all, and lets no more begin.
  void close();

 private:
  std::atomic<std::size_t> followers_ = 0;
  std::int64_t last_cursor_ = -1;  // The highest cursor of any session that has ended.
  bool closed_ = false;
  mutable std::mutex mutex_;
  Map<std::shared_ptr<Session>> by_name_;
};

// What a command that manages sessions can reach. It holds the session that it has opened or
// installed until the reply is written, because results point into the session's world.
class SessionContext {
 public:
  SessionContext(Workspace& workspace, Sessions& sessions, const store::Head& head, bool dry_run)
      : workspace_(workspace), sessions_(sessions), head_(head), dry_run_(dry_run) {}

  const store::Head& head() const { return head_; }
  Sessions& sessions() const { return sessions_; }
  // Whether a session has developer commands unless it says otherwise.
  bool is_for_developers() const;

  Session& open(std::string_view name);
  // Stores a new session in place of any of that name, and puts its opening events in `result`.
  void install(const SessionParams& params, std::shared_ptr<Session> session, PlayResult& result);
  void stop(const std::string& name);
  // The result of a command that changed nothing in the open session.
  PlayResult result(const SessionParams& params) const;

  void play(const Command& command, const Params& params, JsonWriter& result);
  void with_history(const std::function<void(store::History&)>& work) const;

 private:
  bool is_stale() const;

  Workspace& workspace_;
  Sessions& sessions_;
  const store::Head& head_;
  bool dry_run_;
  std::optional<HeldSession> held_;
};

}  // namespace satchel::protocol
