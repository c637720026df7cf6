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

  // Numbers go on from here, so that a cursor from an earlier session is never taken for its own.
  void start_after(std::int64_t cursor);
  // Events are kept only once someone has asked for a cursor. The caller holds the session's lock.
  std::int64_t follow();
  bool is_followed() const;

  // Takes the events of the command that has just been committed.
  void append(const sim::World& world);

  // Waits up to `patience` for events past the cursor. Nothing if those are no longer here, or the
  // feed has been closed.
  std::optional<Batch> read(std::int64_t cursor, std::size_t limit,
                            std::chrono::duration<double> patience);

  // For a reader in this process, which gets each event once, across changes of scene too. Where
  // it has fallen behind the backlog, it gets a gap first.
  Taken take(sim::Event& event);

  // Sends every follower away, and returns the last number used.
  std::int64_t close();

 private:
  void keep(const sim::Event& event);
  const sim::Event& numbered(std::int64_t number) const;

  mutable std::mutex mutex_;
  std::condition_variable changed_;
  std::vector<sim::Event> ring_;
  std::size_t written_ = 0;  // The next event goes at this, modulo kBacklog.
  std::int64_t last_ = 0;
  std::int64_t oldest_cursor_ = 0;  // What lies before it is of no use to a follower.
  std::int64_t taken_ = 0;
  sim::Tick tick_ = 0;
  bool followed_ = false;
  bool closed_ = false;
};

}  // namespace satchel::protocol
