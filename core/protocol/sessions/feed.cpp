#include "protocol/sessions/feed.h"

namespace satchel::protocol {

void Feed::start_after(std::int64_t cursor) {
  const std::scoped_lock lock(mutex_);
  last_ = cursor;
  oldest_cursor_ = cursor;
  taken_ = cursor;
}

std::int64_t Feed::follow() {
  const std::scoped_lock lock(mutex_);
  ring_.reserve(kBacklog);
  followed_ = true;
  return last_;
}

bool Feed::is_followed() const {
  const std::scoped_lock lock(mutex_);
  return followed_;
}

void Feed::append(const sim::World& world) {
  const std::scoped_lock lock(mutex_);
  tick_ = world.tick();
  if (!followed_ || closed_ || world.events().empty()) return;
  if (world.dropped_events()) {
    ring_.clear();
    written_ = 0;
    ++last_;
  } else {
    for (const sim::Event& event : world.events()) keep(event);
  }
  // After a change of scene, events cannot bring a follower's copy up to date, so its cursor is
  // made invalid.
  const bool moved_on =
      std::ranges::count(world.events(), sim::EventType::sceneChanged, &sim::Event::type) != 0;
  oldest_cursor_ = moved_on ? last_ : std::max(oldest_cursor_, last_ - std::ssize(ring_));
  changed_.notify_all();
}

std::optional<Feed::Batch> Feed::read(std::int64_t cursor, std::size_t limit,
                                      std::chrono::duration<double> patience) {
  std::unique_lock lock(mutex_);
  changed_.wait_for(lock, patience, [&] { return cursor != last_ || closed_ || !followed_; });
  if (closed_ || !followed_ || cursor < oldest_cursor_ || cursor > last_) return std::nullopt;
  Batch batch{tick_, cursor};
  while (batch.cursor < last_ && batch.events.size() < limit)
    batch.events.push_back(numbered(++batch.cursor));
  return batch;
}

Feed::Taken Feed::take(sim::Event& event) {
  const std::scoped_lock lock(mutex_);
  if (taken_ == last_) return Taken::nothing;
  if (const std::int64_t last_lost = last_ - std::ssize(ring_); taken_ < last_lost) {
    taken_ = last_lost;
    return Taken::gap;
  }
  event = numbered(++taken_);
  return Taken::event;
}

void Feed::keep(const sim::Event& event) {
  sim::Event& slot = ring_.size() < kBacklog ? ring_.emplace_back() : ring_[written_ % kBacklog];
  slot = event;
  slot.number = ++last_;
  ++written_;
}

const sim::Event& Feed::numbered(std::int64_t number) const {
  return ring_[(written_ - 1 - (last_ - number)) % kBacklog];
}

std::int64_t Feed::close() {
  const std::scoped_lock lock(mutex_);
  closed_ = true;
  changed_.notify_all();
  return last_;
}

}  // namespace satchel::protocol
