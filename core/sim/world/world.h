#pragma once

#include "base/random.h"
#include "sim/space/spatial_grid.h"
#include "sim/world/event.h"
#include "sim/world/state.h"

namespace satchel::sim {

class World;

// The interface through which scripts take part in play. They run only between moves, never in the
// middle of one.
class Hooks {
 public:
  Hooks() = default;
  Hooks(const Hooks&) = delete;
  Hooks& operator=(const Hooks&) = delete;
  virtual ~Hooks() = default;

  // Called as each command begins, to reset the limits that apply to one command.
  virtual void begin() = 0;
  virtual void start(World& world) = 0;
  virtual void react(World& world, const Event& event) = 0;
  virtual void run(World& world, const ScriptTimer& timer) = 0;
  virtual bool reacts_to(EventType type) const = 0;
};

// One game in play: its content, its state, and indexes over that state. The rules are free
// functions in the other files of core/sim. They read with [] and write with edit(). They refuse by
// throwing an Error, after which the caller calls rollback().
class World {
 public:
  static constexpr std::size_t kMaxEvents = 1'000'000;

  World(const Project& project, std::shared_ptr<Hooks> hooks);

  Content& content() const { return *content_; }
  const Rules& rules() const { return content_->rules(); }
  const State& state() const { return state_; }
  Hooks* hooks() const { return hooks_.get(); }
  Tick tick() const { return state_.tick; }

  const ItemDef& operator[](ItemHandle item) const { return (*content_)[item]; }
  const Actor& operator[](ActorHandle actor) const { return state_.actors[actor]; }
  const Bag& operator[](BagHandle bag) const { return state_.bags[bag]; }
  const Object& operator[](ObjectHandle object) const { return state_.objects[object]; }
  const StaticObject& operator[](StaticObjectHandle static_object) const {
    return state_.static_objects[static_object];
  }
  const Bag& bag_of(ActorHandle actor) const { return (*this)[(*this)[actor].bag]; }

  Actor& edit(ActorHandle actor) { return touch().actors.edit(actor); }
  Bag& edit(BagHandle bag) { return touch().bags.edit(bag); }
  StaticObject& edit(StaticObjectHandle static_object) {
    return touch().static_objects.edit(static_object);
  }
  // An object is changed inside a callback, so that the spatial index can be updated afterwards.
  template <class Change>
  void edit(ObjectHandle object, const Change& change) {
    change(touch().objects.edit(object));
    reindex(object);
  }
  LedgerLine& edit_ledger(ItemHandle item);
  LedgerLine& edit_ledger(CurrencyHandle currency);
  Surroundings& edit_surroundings() { return touch().surroundings.edit(); }
  Memory& edit_memory() { return touch().memory.edit(); }
  Progress& edit_progress() { return touch().progress.edit(); }
  std::vector<Flight>& edit_flights() { return touch().flights.edit(); }
  RandomStream random(const std::string& stream);

  ActorHandle add(Actor actor) { return touch().actors.add(std::move(actor)); }
  BagHandle add(Bag bag) { return touch().bags.add(std::move(bag)); }
  StaticObjectHandle add(StaticObject static_object) {
    return touch().static_objects.add(std::move(static_object));
  }
  ObjectHandle add(const Object& object);
  // An id above that of every object so far, which therefore cannot clash with one in the level.
  std::int64_t next_object_id() const;
  bool was_dropped(ObjectHandle object) const {
    return object.index() >= content_->project().count(kObjects);
  }
  void expect_objects(std::size_t count) { state_.objects.reserve(count); }

  void set_seed(std::int64_t seed) { state_.seed = seed; }
  void set_tick(Tick tick) { state_.tick = tick; }
  void set_scene(SceneHandle scene);
  // Rises with every edit, so that the clock can tell a tick in which nothing happened.
  std::uint64_t activity() const { return activity_; }

  // Notes that an action was taken. The command that asked for it then passes that much time.
  void spend(std::int64_t TurnCosts::*action) {
    turns_spent_ = std::max(turns_spent_, rules().turns.*action);
  }
  Tick turns_spent() const { return turns_spent_; }

  void set_alarm(const Alarm& alarm);
  void cancel_alarms(Alarm::For what);
  std::optional<Alarm> take_due_alarm();
  Tick next_alarm() const { return state_.alarms.empty() ? kNever : state_.alarms.begin()->due; }

  ActorHandle find_actor(std::string_view name) const;
  ObjectHandle find_object(std::int64_t id) const;
  template <class Visit>
  void for_each_actor(const Visit& visit) const {
    for (std::size_t index = 0; index < state_.actors.size(); ++index) visit(ActorHandle(index));
  }

  // Visits the actors who may overlap the pickup, in the order they joined. Most pickups only ever
  // meet one actor, and then only that one is visited.
  template <class Visit>
  void for_each_actor_at(ObjectHandle pickup, const Visit& visit) const {
    const std::size_t met = pickup.index() < met_by_.size() ? met_by_[pickup.index()] : kNobody;
    if (met == kSeveral) return for_each_actor(visit);
    if (met < state_.actors.size()) visit(ActorHandle(met));
  }
  // Call this whenever an overlap begins, so that for_each_actor_at knows of it.
  void note_meeting(ActorHandle actor, ObjectHandle pickup);

  // These visit the active objects of the current scene that may touch the box, in no set order.
  template <class Visit>
  void pickups_near(const Box& box, const Visit& visit) const {
    pickups_.near(box, [&](std::size_t index) { visit(ObjectHandle(index)); });
  }
  template <class Visit>
  void static_objects_near(const Box& box, const Visit& visit) const {
    static_objects_.near(box, [&](std::size_t index) { visit(StaticObjectHandle(index)); });
  }

  // Records an event, unless neither a client nor a script will see it.
  void emit(const Event& event) {
    if (events_to_keep_ > 0 || hooks_) keep(event);
  }
  // Lets scripts react to the events so far, and to those that they cause.
  void settle();
  const std::vector<Event>& events() const { return events_; }
  bool dropped_events() const { return dropped_events_; }
  void forget_events();

  // Starts a command. To bound memory, events that scripts have seen may be discarded, but the
  // latest `events_to_keep` always stay.
  void begin(std::size_t events_to_keep);
  void commit();
  void rollback();

 private:
  static constexpr std::uint16_t kNobody = UINT16_MAX;
  static constexpr std::uint16_t kSeveral = UINT16_MAX - 1;

  State& touch() {
    ++activity_;
    return state_;
  }
  void reindex(ObjectHandle handle);
  void keep(const Event& event);
  void drop_alarm(std::set<Alarm>::iterator alarm);

  std::shared_ptr<Content> content_;
  std::shared_ptr<Hooks> hooks_;
  State state_;
  SpatialGrid pickups_;
  SpatialGrid static_objects_;
  // For each object, the one actor that has ever overlapped it, or kNobody or kSeveral. Naming too
  // many actors is harmless, so this is never cleared or rolled back.
  std::vector<std::uint16_t> met_by_;
  std::uint64_t activity_ = 0;

  std::vector<Event> events_;
  std::size_t settled_events_ = 0;
  std::size_t events_to_keep_ = kMaxEvents;
  bool dropped_events_ = false;
  Tick turns_spent_ = 0;

  std::uint64_t committed_activity_ = 0;
  Tick committed_tick_ = 0;
  SceneHandle committed_scene_;
  std::set<Alarm> alarms_set_;  // Alarms set since the last commit that are still waiting.
  std::vector<Alarm> alarms_taken_;
};

}  // namespace satchel::sim
