#include "sim/world/world.h"

#include <fmt/format.h>

#include <utility>

#include "base/text/text.h"

namespace satchel::sim {

namespace {

LedgerLine& edit_line(Journaled<LedgerLine>& ledger, std::size_t index) {
  while (ledger.size() <= index) ledger.add({});
  return ledger.edit(Handle<LedgerLine>(index));
}

}  // namespace

World::World(const Project& project, std::shared_ptr<Hooks> hooks)
    : content_(std::make_shared<Content>(project)), hooks_(std::move(hooks)) {}

LedgerLine& World::edit_ledger(ItemHandle item) {
  return edit_line(state_.item_ledger, item.index());
}

LedgerLine& World::edit_ledger(CurrencyHandle currency) {
  return edit_line(state_.money_ledger, currency.index());
}

RandomStream World::random(const std::string& stream) {
  return {state_.seed, stream, edit_memory().draws[stream]};
}

ObjectHandle World::add(const Object& object) {
  const ObjectHandle added = touch().objects.add(object);
  if (object.scene == state_.scene) reindex(added);
  return added;
}

void World::set_scene(SceneHandle scene) {
  touch().scene = scene;
  pickups_.reset(state_.objects.size());
  static_objects_.reset(state_.static_objects.size());
  met_by_.resize(state_.objects.size(), kNobody);  // Now, and not in the middle of a frame.
  for (std::size_t index = 0; index < state_.objects.size(); ++index) reindex(ObjectHandle(index));
}

void World::reindex(ObjectHandle handle) {
  if (handle.index() >= state_.objects.size()) return pickups_.remove(handle.index());
  const Object& object = (*this)[handle];
  const auto file = [&](SpatialGrid& grid, std::size_t member) {
    if (!object.active || object.airborne || object.scene != state_.scene)
      return grid.remove(member);
    grid.place(member, object.position, object.size);
  };
  if (object.pile.item) file(pickups_, handle.index());
  if (object.static_object) file(static_objects_, object.static_object.index());
}

void World::note_meeting(ActorHandle actor, ObjectHandle pickup) {
  if (pickup.index() >= met_by_.size()) met_by_.resize(state_.objects.size(), kNobody);
  std::uint16_t& met = met_by_[pickup.index()];
  const bool is_the_only_one = met == kNobody || met == actor.index();
  met = is_the_only_one ? static_cast<std::uint16_t>(actor.index()) : kSeveral;
}

void World::set_alarm(const Alarm& alarm) {
  if (alarm.due != kNever && state_.alarms.insert(alarm).second) alarms_set_.insert(alarm);
}

void World::cancel_alarms(Alarm::For what) {
  for (auto alarm = state_.alarms.begin(); alarm != state_.alarms.end();) {
    const auto current = alarm++;
    if (current->what == what) drop_alarm(current);
  }
}

std::optional<Alarm> World::take_due_alarm() {
  if (next_alarm() > tick()) return std::nullopt;
  const Alarm alarm = *state_.alarms.begin();
  drop_alarm(state_.alarms.begin());
  return alarm;
}

void World::drop_alarm(std::set<Alarm>::iterator alarm) {
  if (alarms_set_.erase(*alarm) == 0) alarms_taken_.push_back(*alarm);
  state_.alarms.erase(alarm);
}

std::int64_t World::next_object_id() const {
  return state_.objects.size() == 0 ? 1 : std::prev(state_.objects.end())->id + 1;
}

ActorHandle World::find_actor(std::string_view name) const {
  const auto found = std::ranges::find(state_.actors, name, &Actor::name);
  return found == state_.actors.end() ? ActorHandle() : ActorHandle(found - state_.actors.begin());
}

ObjectHandle World::find_object(std::int64_t id) const {
  const auto found = std::ranges::lower_bound(state_.objects, id, {}, &Object::id);
  if (found == state_.objects.end() || found->id != id) return {};
  return ObjectHandle(found - state_.objects.begin());
}

void World::keep(const Event& event) {
  if (events_.size() == kMaxEvents) {
    throw Error(
        ErrorCode::too_large,
        fmt::format("this would cause more than {}; take smaller steps, or set \"events\" to false",
                    counted(kMaxEvents, "event")));
  }
  events_.push_back(event);
  events_.back().tick = tick();
}

void World::settle() {
  for (; hooks_ && settled_events_ < events_.size(); ++settled_events_) {
    if (!hooks_->reacts_to(events_[settled_events_].type)) continue;
    const Event event = events_[settled_events_];  // A copy, because the hook may add more.
    hooks_->react(*this, event);
  }
  if (events_.size() > 2 * events_to_keep_) {
    events_.erase(events_.begin(), events_.end() - static_cast<std::ptrdiff_t>(events_to_keep_));
    dropped_events_ = true;
  }
  settled_events_ = events_.size();
}

void World::forget_events() {
  constexpr std::size_t kRoomWorthKeeping = 256;
  events_.clear();
  if (events_.capacity() > kRoomWorthKeeping) events_.shrink_to_fit();
  dropped_events_ = false;
  settled_events_ = 0;
}

void World::begin(std::size_t events_to_keep) {
  events_to_keep_ = events_to_keep;
  turns_spent_ = 0;
  forget_events();
  if (hooks_) hooks_->begin();
}

void World::commit() {
  state_.actors.commit();
  state_.bags.commit();
  state_.objects.commit();
  state_.static_objects.commit();
  state_.item_ledger.commit();
  state_.money_ledger.commit();
  state_.surroundings.commit();
  state_.memory.commit();
  state_.progress.commit();
  state_.flights.commit();
  committed_activity_ = activity_;
  committed_tick_ = state_.tick;
  committed_scene_ = state_.scene;
  alarms_set_.clear();
  alarms_taken_.clear();
}

void World::rollback() {
  state_.actors.rollback();
  state_.bags.rollback();
  state_.objects.rollback([&](ObjectHandle object) { reindex(object); });
  state_.static_objects.rollback();
  state_.item_ledger.rollback();
  state_.money_ledger.rollback();
  state_.surroundings.rollback();
  state_.memory.rollback();
  state_.progress.rollback();
  state_.flights.rollback();
  state_.tick = committed_tick_;
  if (state_.scene != committed_scene_) set_scene(committed_scene_);
  for (const Alarm& alarm : std::exchange(alarms_set_, {})) state_.alarms.erase(alarm);
  for (const Alarm& alarm : std::exchange(alarms_taken_, {})) state_.alarms.insert(alarm);
  activity_ = committed_activity_;
  turns_spent_ = 0;
}

}  // namespace satchel::sim
