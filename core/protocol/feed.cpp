#include "protocol/feed.h"

namespace satchel {

void Feed::start_after(std::int64_t cursor) {
  const std::scoped_lock lock(mutex_);
  last_ = cursor;
}

std::int64_t Feed::follow() {
  const std::scoped_lock lock(mutex_);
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
  // After a gap, or in another scene, nothing that a follower believes can be patched up.
  const bool moved_on =
      std::ranges::count(world.events(), sim::EventType::sceneChanged, &sim::Event::type) != 0;
  if (world.dropped_events() || moved_on) {
    events_.clear();
    ++last_;
  } else {
    for (const sim::Event& event : world.events()) {
      events_.emplace_back(event).number = ++last_;
      if (events_.size() > kBacklog) events_.pop_front();
    }
  }
  changed_.notify_all();
}

std::optional<Feed::Batch> Feed::read(std::int64_t cursor, std::size_t limit,
                                      std::chrono::duration<double> patience) {
  std::unique_lock lock(mutex_);
  changed_.wait_for(lock, patience, [&] { return cursor != last_ || closed_ || !followed_; });
  const std::int64_t unread = last_ - cursor;
  if (closed_ || !followed_ || unread < 0 || unread > std::ssize(events_)) return std::nullopt;
  const auto count = static_cast<std::int64_t>(std::min<std::size_t>(unread, limit));
  return Batch{tick_, cursor + count, {events_.end() - unread, events_.end() - unread + count}};
}

std::int64_t Feed::close() {
  const std::scoped_lock lock(mutex_);
  closed_ = true;
  changed_.notify_all();
  return last_;
}

}  // namespace satchel
