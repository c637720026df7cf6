#include "store/project_lock.h"

#include <fmt/format.h>

#include <thread>
#include <utility>

#include "base/error.h"

namespace satchel::store {
namespace {

using std::chrono::milliseconds;

// The second lock is taken after the session's path is written, so a path left by a killed daemon
// is never believed.
constexpr int kOwning = 0;
constexpr int kServing = 1;

constexpr milliseconds kLongestPause{16};
constexpr milliseconds kLongWait{2000};

fs::path lock_path(const fs::path& project) { return project.string() + ".lock"; }

}  // namespace

std::optional<ProjectLock> ProjectLock::acquire(const fs::path& project,
                                                const std::function<void()>& on_long_wait) {
  const fs::path path = lock_path(project);
  milliseconds waited{0};
  for (milliseconds pause{1};; pause = std::min(2 * pause, kLongestPause)) {
    std::optional<LockFile> file = LockFile::open(path);
    if (!file) {
      if (announced_session(project)) return std::nullopt;
      return ProjectLock(path, std::nullopt);
    }
    // The last owner deletes the file, and a lock on a deleted file keeps nobody out.
    if (file->try_lock(kOwning) && file->is_current()) return ProjectLock(path, std::move(file));
    if (file->is_held_by_another(kServing)) return std::nullopt;
    if (on_long_wait && waited < kLongWait && waited + pause >= kLongWait) on_long_wait();
    std::this_thread::sleep_for(pause);
    waited += pause;
  }
}

std::optional<fs::path> ProjectLock::announced_session(const fs::path& project) {
  const std::optional<LockFile> file = LockFile::open_existing(lock_path(project));
  if (!file || !file->is_held_by_another(kServing)) return std::nullopt;
  return file->read();
}

ProjectLock::ProjectLock(fs::path path, std::optional<LockFile> file)
    : path_(std::move(path)), file_(std::move(file)) {}

ProjectLock::ProjectLock(ProjectLock&& other) noexcept
    : path_(std::move(other.path_)), file_(std::exchange(other.file_, std::nullopt)) {}

ProjectLock::~ProjectLock() {
  std::error_code ignored;
  if (is_intact()) fs::remove(path_, ignored);
}

void ProjectLock::announce(const fs::path& session) {
  if (!file_) {
    throw Error(ErrorCode::unavailable,
                fmt::format("cannot create {}: its folder is read-only", path_.string()));
  }
  file_->write(session.string());
  file_->try_lock(kServing);
}

void ProjectLock::withdraw() {
  if (file_) file_->unlock(kServing);
}

}  // namespace satchel::store
