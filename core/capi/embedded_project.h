#pragma once

#include "protocol/dispatch/workspace.h"
#include "protocol/sessions/session.h"
#include "store/project_lock.h"

namespace satchel {

// A project's storage, and the lock that allows this process to have it open.
struct ProjectSource {
  std::optional<store::ProjectLock> lock;
  std::unique_ptr<store::Storage> storage;
  std::string read_only_reason;

  // Throws `unavailable` instead of waiting long for the lock: a game must not freeze.
  static ProjectSource file(const fs::path& path, bool may_be_new);
  static ProjectSource exported(std::string json);
};

// A project inside a game's process. Requests go through the workspace like any others. The calls
// that a game makes every frame do the same as their commands, on the same sessions, but skip the
// JSON.
class EmbeddedProject {
 public:
  // Throws if the project cannot be read.
  EmbeddedProject(ProjectSource source, bool records_frames);

  protocol::Reply request(std::string json) { return workspace_.execute(std::move(json)); }

  void set_position(std::string_view session, std::string_view actor, Vec3 position);
  void step(std::string_view session, sim::Tick ticks);

  // The session's events point into it, so keep it for as long as they are in use.
  std::shared_ptr<protocol::Session> session(std::string_view name) {
    return workspace_.sessions().get(name);
  }

 private:
  template <class Act, class WriteParams>
  void frame(std::string_view name, std::string_view command, const Act& act,
             const WriteParams& write_params);

  std::optional<store::ProjectLock> lock_;  // Released after the workspace has closed the file.
  protocol::Workspace workspace_;
  bool records_frames_;
};

}  // namespace satchel
