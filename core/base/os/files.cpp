#include "base/os/files.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <utility>

#include "base/error.h"
#include "base/json/json.h"
#include "base/os/durable_rename.h"

namespace satchel {
namespace {

constexpr mode_t kUsualMode = 0666;
constexpr mode_t kOwnerOnlyMode = 0600;

Descriptor open_path(const fs::path& path, int flags, mode_t mode = kUsualMode) {
  return Descriptor(::open(path.c_str(), flags | O_CLOEXEC, mode));
}

FileStamp stamp_of(const struct stat& status) {
  constexpr std::int64_t kNanoseconds = 1'000'000'000;
  return {status.st_dev, status.st_ino, status.st_size,
          status.st_mtim.tv_sec * kNanoseconds + status.st_mtim.tv_nsec};
}

struct flock byte_lock(int type, int number) {
  return {.l_type = static_cast<short>(type), .l_whence = SEEK_SET, .l_start = number, .l_len = 1};
}

void check_size(std::size_t size, const fs::path& name) {
  if (size <= kMaxInputBytes) return;
  throw Error(ErrorCode::too_large, fmt::format("{} is larger than {} MiB; split it", name.string(),
                                                kMaxInputBytes >> 20U));
}

}  // namespace

void throw_system_error(std::string_view action, const fs::path& path) {
  const std::string reason = std::generic_category().message(errno);
  throw Error(ErrorCode::unavailable,
              fmt::format("cannot {} {}: {}", action, path.string(), reason));
}

std::string read_file(const fs::path& path) {
  const Descriptor file = open_path(path, O_RDONLY);
  if (!file) throw_system_error("read", path);
  return file.read_to_end(path);
}

std::string read_standard_input() {
  return Descriptor(::dup(STDIN_FILENO)).read_to_end("standard input");
}

void replace_file(const fs::path& path, std::string_view content, Access access) {
  struct stat old {};
  const bool existed = ::stat(path.c_str(), &old) == 0;
  if (existed && !S_ISREG(old.st_mode)) {  // A device or pipe is written to, never replaced.
    const Descriptor stream = open_path(path, O_WRONLY);
    if (!stream) throw_system_error("write", path);
    return stream.write_all(content, path);
  }

  const fs::path target = resolve(path);
  const fs::path temporary = fmt::format("{}.{}.tmp", target.string(), ::getpid());
  ::unlink(temporary.c_str());
  const Descriptor file = open_path(temporary, O_WRONLY | O_CREAT | O_EXCL,
                                    access == Access::owner_only ? kOwnerOnlyMode : kUsualMode);
  if (!file) throw_system_error("write", path);
  try {
    if (existed && access == Access::usual) ::fchmod(file.number(), old.st_mode & ACCESSPERMS);
    file.write_all(content, path);
    rename_durably(temporary, target);
  } catch (const Error&) {
    ::unlink(temporary.c_str());
    throw;
  }
}

void write_report(const fs::path& path, std::string_view content) {
  std::error_code reported_by_the_write;
  fs::create_directories(path.parent_path(), reported_by_the_write);
  replace_file(path, content);
}

fs::path resolve(const fs::path& path) {
  std::error_code error;
  const fs::path absolute = fs::absolute(path, error);
  const fs::path resolved = fs::weakly_canonical(absolute, error);
  return error ? absolute : resolved;
}

std::optional<FileStamp> FileStamp::of(const fs::path& path) {
  struct stat status {};
  if (::stat(path.c_str(), &status) != 0) return std::nullopt;
  return stamp_of(status);
}

Descriptor::Descriptor(Descriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}

Descriptor& Descriptor::operator=(Descriptor&& other) noexcept {
  std::swap(number_, other.number_);
  return *this;
}

Descriptor::~Descriptor() {
  if (number_ >= 0) ::close(number_);
}

std::string Descriptor::read_to_end(const fs::path& name) const {
  struct stat status {};
  if (::fstat(number_, &status) != 0) throw_system_error("read", name);
  check_size(status.st_size, name);
  std::string content(status.st_size + kJsonPadding, '\0');
  std::size_t size = 0;
  while (true) {
    if (size == content.size()) content.resize(std::min(2 * size, kMaxInputBytes + 1));
    const ssize_t count = ::read(number_, &content[size], content.size() - size);
    if (count == 0) break;
    if (count < 0 && errno != EINTR) throw_system_error("read", name);
    size += std::max<ssize_t>(count, 0);
    check_size(size, name);
  }
  content.resize(size);
  return content;
}

void Descriptor::write_all(std::string_view bytes, const fs::path& name) const {
  while (!bytes.empty()) {
    const ssize_t count = ::write(number_, bytes.data(), bytes.size());
    if (count < 0 && errno != EINTR) throw_system_error("write", name);
    bytes.remove_prefix(std::max<ssize_t>(count, 0));
  }
}

Descriptor lock_folder(const fs::path& folder) {
  Descriptor opened = open_path(folder, O_RDONLY | O_DIRECTORY);
  if (opened) ::flock(opened.number(), LOCK_EX);
  return opened;
}

LockFile::LockFile(Descriptor descriptor, fs::path path)
    : descriptor_(std::move(descriptor)), path_(std::move(path)) {}

std::optional<LockFile> LockFile::open(const fs::path& path) {
  Descriptor file = open_path(path, O_RDWR | O_CREAT | O_NOFOLLOW);
  if (file) return LockFile(std::move(file), path);
  if (errno == EACCES || errno == EROFS || errno == EPERM) return std::nullopt;
  throw_system_error("create", path);
}

std::optional<LockFile> LockFile::open_existing(const fs::path& path) {
  Descriptor file = open_path(path, O_RDONLY);
  if (!file) return std::nullopt;
  return LockFile(std::move(file), path);
}

// These locks belong to the open file, so closing another descriptor for it does not drop them.
bool LockFile::try_lock(int number) {
  struct flock lock = byte_lock(F_WRLCK, number);
  if (::fcntl(descriptor_.number(), F_OFD_SETLK, &lock) == 0) return true;
  if (errno == EAGAIN || errno == EACCES) return false;
  throw_system_error("lock", path_);
}

void LockFile::unlock(int number) {
  struct flock lock = byte_lock(F_UNLCK, number);
  ::fcntl(descriptor_.number(), F_OFD_SETLK, &lock);
}

bool LockFile::is_held_by_another(int number) const {
  struct flock lock = byte_lock(F_RDLCK, number);
  return ::fcntl(descriptor_.number(), F_OFD_GETLK, &lock) == 0 && lock.l_type != F_UNLCK;
}

bool LockFile::is_current() const {
  struct stat status {};
  const auto named = FileStamp::of(path_);
  return named && ::fstat(descriptor_.number(), &status) == 0 && named->same_file(stamp_of(status));
}

std::string LockFile::read() const {
  ::lseek(descriptor_.number(), 0, SEEK_SET);
  return descriptor_.read_to_end(path_);
}

void LockFile::write(std::string_view content) {
  if (::ftruncate(descriptor_.number(), 0) != 0) throw_system_error("write", path_);
  ::lseek(descriptor_.number(), 0, SEEK_SET);
  descriptor_.write_all(content, path_);
}

}  // namespace satchel
