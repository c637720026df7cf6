#pragma once

#include <chrono>
#include <condition_variable>
#include <mutex>

#include "sim/world/world.h"

namespace satchel::protocol {

// A session's latest events, numbered, for clients that follow it. It has a lock of its own, so
// followers never wait for a command, and commands never wait for a follower.
class Feed {
 public:
  static constexpr std::size_t kBacklog = 10'000;

  struct Batch {
    sim::Tick tick = 0;
    std::int64_t cursor = 0;
    std::vector<sim::Event> events;
  };

  enum class Taken : std::uint8_t { nothing, event, gap };

  // Numbers events from after `cursor`, so that a cursor from an earlier session cannot be mistaken
  // for one of this session's.
  void start_after(std::int64_t cursor);
  // Starts keeping events, and returns the current cursor. Until then none is kept. The caller must
  // hold the session's lock.
  std::int64_t follow();
  bool is_followed() const;

  // Takes the events of the command that has just been committed.
  void append(const sim::World& world);

  // Waits up to `patience` for events after the cursor. Returns nothing if they are no longer in
  // the backlog, or the feed has been closed.
  std::optional<Batch> read(std::int64_t cursor, std::size_t limit,
                            std::chrono::duration<double> patience);

  // Gives the next event to a reader in this process. That reader gets each event once, even across
  // a change of scene. If it has fallen behind the backlog, it gets Taken::gap first.
  Taken take(sim::Event& event);

  // Wakes every follower so that it stops waiting, and returns the last number used.
  std::int64_t close();

 private:
  void keep(const sim::Event& event);
  const sim::Event& numbered(std::int64_t number) const;

  mutable std::mutex mutex_;
  std::condition_variable changed_;
  std::vector<sim::Event> ring_;
  std::size_t written_ = 0;  // The next event goes at this, modulo kBacklog.
  std::int64_t last_ = 0;
  std::int64_t oldest_cursor_ = 0;  // A follower with an older cursor must start again.
  std::int64_t taken_ = 0;
  sim::Tick tick_ = 0;
  bool followed_ = false;
  bool closed_ = false;
};

}  // namespace satchel::protocol
