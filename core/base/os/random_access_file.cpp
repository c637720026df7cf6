#include "base/os/random_access_file.h"

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>

namespace satchel {

RandomAccessFile::RandomAccessFile(const fs::path& path)
    : descriptor_(::open(path.c_str(), O_RDONLY | O_CLOEXEC)) {}

std::string RandomAccessFile::read(std::int64_t offset, std::int64_t size) const {
  std::string bytes(size, '\0');
  for (std::int64_t done = 0; done < size;) {
    const ssize_t count = ::pread(descriptor_.number(), &bytes[done], size - done, offset + done);
    if (count < 0 && errno == EINTR) continue;
    if (count <= 0) return {};
    done += count;
  }
  return bytes;
}

}  // namespace satchel
