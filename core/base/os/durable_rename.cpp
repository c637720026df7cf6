#include "base/os/durable_rename.h"

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>

namespace satchel {
namespace {

bool sync_path(const fs::path& path) {
  const Descriptor file(::open(path.c_str(), O_RDONLY | O_CLOEXEC));
  return file && ::fsync(file.number()) == 0;
}

}  // namespace

void rename_durably(const fs::path& from, const fs::path& to) {
  if (!sync_path(from) || ::rename(from.c_str(), to.c_str()) != 0) throw_system_error("write", to);
  // Some file systems cannot sync a folder, and a drop box can be written but not opened.
  if (!sync_path(fs::absolute(to).parent_path()) && errno != EINVAL && errno != EACCES)
    throw_system_error("write", to);
}

}  // namespace satchel
