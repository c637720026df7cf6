#pragma once

#include <condition_variable>
#include <mutex>

#include "protocol/dispatch/command.h"
#include "store/history.h"

namespace satchel::sim {
class World;
}

namespace satchel::protocol {

class Sessions;

// Sees a game at the end of a tick, in the middle of the command that passes it.
using TickWatcher = std::function<void(std::string_view session, const sim::World& world)>;

// One open project. Every command from the CLI, HTTP or a scenario comes through
// execute(). Any number of threads may call it. Reads and play use snapshots and never wait for an
// edit. Edits queue for one writer, which commits all that are waiting with a single sync.
class Workspace {
 public:
  // If `read_only_reason` is given, every command that would write is refused with that message.
  explicit Workspace(std::unique_ptr<store::Storage> storage, std::string read_only_reason = {});
  Workspace(const Workspace&) = delete;
  Workspace& operator=(const Workspace&) = delete;
  ~Workspace();

  // These never throw, because a refusal is returned as a reply.
  Reply execute(const Request& request);
  Reply execute(std::string request_json);

  // The latest committed state. Throws if the project cannot be read.
  std::shared_ptr<const store::Head> head();

  // Builds the index of references now and after each reload, so that the first command does not
  // wait for it.
  void keep_warm();
  // Call now and then. If nothing was written since the last call, storage may tidy up.
  void tend();

  // Sessions then have developer commands unless they say otherwise, as in scenarios.
  void set_for_developers() { for_developers_ = true; }
  bool is_for_developers() const { return for_developers_; }
  // Has `watcher` called for each tick in which anything happens. Set it before any game begins.
  void watch_ticks(TickWatcher watcher) { tick_watcher_ = std::move(watcher); }
  const TickWatcher& tick_watcher() const { return tick_watcher_; }
  // Sessions then keep their events from the start, as they do when a client follows them.
  void keep_events() { keeps_events_ = true; }
  bool keeps_events() const { return keeps_events_; }
  // For the C library, which runs frames directly because a request would be too slow.
  Sessions& sessions() { return *sessions_; }
  // Ends every session, which sends away the clients that are waiting for events.
  void end_sessions();

  // Runs `work` as the one writer, and returns once what it wrote is durable.
  void write(bool dry_run, const std::function<void(store::History&)>& work);

 private:
  struct QueuedWrite {
    bool dry_run;
    const std::function<void(store::History&)>& work;
    std::exception_ptr failure;
    bool done = false;
  };

  void dispatch(const Request& request, Envelope& envelope, JsonWriter& result);
  void commit(const std::vector<QueuedWrite*>& jobs);
  void run_job(QueuedWrite& job, store::Head& head);
  // Both need storage_mutex_.
  std::shared_ptr<const store::Head> refresh();
  void publish(std::shared_ptr<const store::Head> head);
  std::shared_ptr<const store::Head> published();

  const std::string read_only_reason_;
  std::unique_ptr<Sessions> sessions_;
  bool for_developers_ = false;
  bool keeps_events_ = false;
  TickWatcher tick_watcher_;

  std::mutex storage_mutex_;
  std::unique_ptr<store::Storage> storage_;
  bool warm_ = false;
  bool written_lately_ = false;

  std::mutex head_mutex_;
  std::shared_ptr<const store::Head> head_;  // Null when the project must be read again.

  std::mutex queue_mutex_;
  std::condition_variable turn_;
  std::vector<QueuedWrite*> queue_;
  bool writing_ = false;
};

}  // namespace satchel::protocol
