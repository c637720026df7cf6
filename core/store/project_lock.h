#pragma once

#include <functional>
#include <optional>

#include "base/os/files.h"

namespace satchel::store {

// The right to open a project, held by one process at a time through "PROJECT.lock". A daemon
// also announces its session file there. Both end when the process does, however it ends.
class ProjectLock {
 public:
  // Waits its turn, calling `on_long_wait` once if that takes a while. Returns nothing if a daemon
  // serves the project. In a folder that cannot be written there is nothing to lock.
  static std::optional<ProjectLock> acquire(const fs::path& project,
                                            const std::function<void()>& on_long_wait = {});
  // The session file of the daemon that serves the project, if one does.
  static std::optional<fs::path> announced_session(const fs::path& project);

  ProjectLock(ProjectLock&& other) noexcept;
  ProjectLock& operator=(ProjectLock&&) = delete;
  ~ProjectLock();

  void announce(const fs::path& session);
  void withdraw();
  // False if the lock file was deleted, after which others can take the project.
  bool is_intact() const { return file_ && file_->is_current(); }

 private:
  ProjectLock(fs::path path, std::optional<LockFile> file);

  fs::path path_;
  std::optional<LockFile> file_;
};

// Whether a file says that it is a Satchel database.
bool is_project_database(const fs::path& path);

}  // namespace satchel::store
