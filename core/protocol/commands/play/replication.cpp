#include <fmt/format.h>

#include "protocol/sessions/session.h"

namespace satchel::protocol {
namespace {

constexpr double kLongestWait = 60;

struct ActivePickup {
  std::int64_t id = 0;
  std::string_view item;
  std::int64_t count = 0;
  Vec3 position;

  static void describe(Fields<ActivePickup>& fields) {
    fields.add("id", &ActivePickup::id, "The object's id");
    fields.add("item", &ActivePickup::item, "The item's id");
    fields.add("count", &ActivePickup::count, "Units in it");
    fields.add("position", &ActivePickup::position, "Where it is, whatever its hover and bob");
  }
};

struct Replica {
  std::string_view scene;
  std::vector<ActivePickup> pickups;
  Map<Assets> assets;

  static Replica of(const sim::World& world) {
    Replica snapshot{world.content().scenes[world.state().scene]};
    for (const sim::Object& object : world.state().objects) {
      if (object.scene != world.state().scene || !object.pile.item) continue;
      const sim::ItemDef& item = world[object.pile.item];
      if (object.active)
        snapshot.pickups.push_back({object.id, item.id, object.pile.count, object.position});
      if (item.assets) snapshot.assets.emplace(item.id, *item.assets);
    }
    return snapshot;
  }

  template <class T>
  static void describe(Fields<T>& fields) {
    fields.add("scene", &Replica::scene, "The scene in play");
    fields.add("pickups", &Replica::pickups, "Its active pickups, in id order");
    fields.add("assets", &Replica::assets,
               "How to show each item that has a pickup here, active or not");
  }
};

struct SnapshotResult : PlayResult, Replica {
  std::int64_t cursor = 0;

  static void describe(Fields<SnapshotResult>& fields) {
    PlayResult::describe(fields);
    fields.add("cursor", &SnapshotResult::cursor, "For play.events");
    Replica::describe(fields);
  }
};

SnapshotResult snapshot(SessionContext& context, const SessionParams& params) {
  Session& session = context.open(params.session);
  return {context.result(params), Replica::of(session.world), session.feed.follow()};
}

struct FollowParams {
  std::optional<std::int64_t> cursor;
  double wait = 0;
  std::int64_t limit = 1000;
  std::string session{kDefaultSession};

  static void describe(Fields<FollowParams>& fields) {
    fields
        .add("cursor", &FollowParams::cursor,
             "From the last reply, or a snapshot; without one you get a snapshot")
        .at_least(0);
    fields.add("wait", &FollowParams::wait, "Seconds to wait if there is nothing new")
        .range(0, kLongestWait);
    fields.add("limit", &FollowParams::limit, "The most events to give").range(1, Feed::kBacklog);
    fields.add("session", &FollowParams::session, "Which game").name(kMaxNameLength);
  }
};

struct FollowResult {
  sim::Tick tick = 0;
  std::int64_t cursor = 0;
  std::vector<sim::Event> events;
  std::optional<Replica> snapshot;
  std::shared_ptr<const Session> owner;  // Keeps alive the text that the events point to.

  static void describe(Fields<FollowResult>& fields) {
    fields.add("tick", &FollowResult::tick, "The session's tick");
    fields.add("cursor", &FollowResult::cursor, "To send next time");
    fields.add("events", &FollowResult::events, "Those after the cursor, each with its number");
    fields.add("snapshot", &FollowResult::snapshot,
               "Given instead if they cannot be; it replaces all that you had");
  }
};

FollowResult follow(SessionContext& context, const FollowParams& params) {
  if (params.cursor) {
    const Sessions::Follower follower(context.sessions(), params.session);
    if (auto batch = follower.session->feed.read(*params.cursor, params.limit,
                                                 std::chrono::duration<double>(params.wait))) {
      return {batch->tick, batch->cursor, std::move(batch->events), {}, follower.session};
    }
  }
  Session& session = context.open(params.session);
  return {session.world.tick(), session.feed.follow(), {}, Replica::of(session.world)};
}

struct AuditParams : SessionParams {
  std::vector<std::int64_t> active;

  static void describe(Fields<AuditParams>& fields) {
    fields
        .add("active", &AuditParams::active,
             "The ids of the pickups that the client believes are active")
        .required()
        .max_count(2 * kMaxBatch);
    SessionParams::describe(fields);
  }
};

struct AuditResult : PlayResult {
  bool agrees = true;
  std::vector<std::int64_t> missing;
  std::vector<std::int64_t> phantom;

  static void describe(Fields<AuditResult>& fields) {
    PlayResult::describe(fields);
    fields.add("agrees", &AuditResult::agrees, "Whether there is no difference");
    fields.add("missing", &AuditResult::missing, "Active here, but not for the client");
    fields.add("phantom", &AuditResult::phantom, "Active for the client, but not here");
  }
};

AuditResult audit(Play& play, const AuditParams& params) {
  std::set<std::int64_t> believed(params.active.begin(), params.active.end());
  AuditResult result;
  for (const ActivePickup& pickup : Replica::of(play.world).pickups) {
    if (believed.erase(pickup.id) == 0) result.missing.push_back(pickup.id);
  }
  result.phantom.assign(believed.begin(), believed.end());
  result.agrees = result.missing.empty() && result.phantom.empty();
  return result;
}

}  // namespace

Commands play_replication_commands() {
  return {
      command<snapshot>("play.snapshot",
                        "Read the active pickups, and a cursor to follow them from"),
      command<follow>("play.events", "Read the events after a cursor, waiting for them if need be",
                      R"({"cursor": 0, "wait": 20})"),
      command<audit>("play.audit", "Compare a client's active pickups with the game's",
                     R"({"active": [1, 2, 5]})"),
  };
}

}  // namespace satchel::protocol
