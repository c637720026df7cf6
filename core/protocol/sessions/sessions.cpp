#include <fmt/format.h>

#include <utility>

#include "base/text/text.h"
#include "protocol/sessions/session.h"

// The games that are running, by name.
namespace satchel::protocol {

std::shared_ptr<Session> Sessions::get(std::string_view name) const {
  const std::scoped_lock lock(mutex_);
  const auto found = by_name_.find(name);
  if (found != by_name_.end()) return found->second;
  throw error_at(ErrorCode::not_found, "/session",
                 fmt::format("there is no session {}; begin one with play.start", quote(name)));
}

HeldSession Sessions::hold(std::string_view name) const {
  while (true) {
    const std::shared_ptr<Session> session = get(name);
    std::unique_lock lock(session->mutex);
    // While this waited its turn, a rewind or a load may have put another in its place.
    if (get(name) == session) return {session, std::move(lock)};
  }
}

Map<std::shared_ptr<Session>> Sessions::all() const {
  const std::scoped_lock lock(mutex_);
  return by_name_;
}

void Sessions::set(const std::string& name, std::shared_ptr<Session> session) {
  const std::scoped_lock lock(mutex_);
  if (by_name_.size() == kMax && !by_name_.contains(name)) {
    throw Error(ErrorCode::too_large,
                counted(kMax, "session") + " are running; end some with play.stop");
  }
  if (closed_) throw Error(ErrorCode::unavailable, "the daemon is stopping");
  std::shared_ptr<Session>& slot = by_name_[name];
  if (slot) last_cursor_ = std::max(last_cursor_, slot->feed.close());
  if (session) session->feed.start_after(last_cursor_ + 1);
  slot.swap(session);  // The old one may be large, and is freed after the lock.
  if (!slot) by_name_.erase(name);
}

void Sessions::close() {
  const std::scoped_lock lock(mutex_);
  closed_ = true;
  for (const auto& [name, session] : std::exchange(by_name_, {})) session->feed.close();
}

Sessions::Follower::Follower(Sessions& among, std::string_view name)
    : sessions(among), session(among.get(name)) {
  if (++sessions.followers_ <= kMaxFollowers) return;
  --sessions.followers_;
  throw Error(ErrorCode::too_large, counted(kMaxFollowers, "follower") + " are already waiting");
}

}  // namespace satchel::protocol
