#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

// Files, as the operating system offers them. Failures are `unavailable` Errors that name the path.
namespace satchel {

namespace fs = std::filesystem;

// The largest file or request that Satchel reads: about twice a table of a million items.
inline constexpr std::size_t kMaxInputBytes = std::size_t{512} << 20U;

std::string read_file(const fs::path& path);
std::string read_standard_input();

enum class Access : std::uint8_t { usual, owner_only };

// Readers see the old content or the new, never a part, and the new content survives a power cut.
void replace_file(const fs::path& path, std::string_view content, Access access = Access::usual);
// The same, for a report, whose folder is made if need be.
void write_report(const fs::path& path, std::string_view content);

// Absolute, with links resolved, so that every spelling of a path gives the same one.
fs::path resolve(const fs::path& path);

// Enough about a file to notice that it was swapped or written to.
struct FileStamp {
  std::uint64_t device = 0;
  std::uint64_t inode = 0;
  std::int64_t size = 0;
  std::int64_t modified_ns = 0;

  static std::optional<FileStamp> of(const fs::path& path);

  bool same_file(const FileStamp& other) const {
    return device == other.device && inode == other.inode;
  }
  bool operator==(const FileStamp&) const = default;
};

// An open file descriptor.
class Descriptor {
 public:
  explicit Descriptor(int number = -1) : number_(number) {}
  Descriptor(Descriptor&& other) noexcept;
  Descriptor& operator=(Descriptor&& other) noexcept;
  Descriptor(const Descriptor&) = delete;
  Descriptor& operator=(const Descriptor&) = delete;
  ~Descriptor();

  int number() const { return number_; }
  explicit operator bool() const { return number_ >= 0; }

  // Both take the name to use in errors.
  std::string read_to_end(const fs::path& name) const;
  void write_all(std::string_view bytes, const fs::path& name) const;

 private:
  int number_;
};

// Waits until no other process holds this folder, and holds it until the descriptor is closed. A
// folder that cannot be locked is not.
Descriptor lock_folder(const fs::path& folder);

// A file with numbered locks, which the system releases when their holder dies.
class LockFile {
 public:
  // Creates the file if need be. Nothing if its folder cannot be written.
  static std::optional<LockFile> open(const fs::path& path);
  static std::optional<LockFile> open_existing(const fs::path& path);

  bool try_lock(int number);
  void unlock(int number);
  bool is_held_by_another(int number) const;
  // False once the path is gone or names another file.
  bool is_current() const;

  std::string read() const;
  void write(std::string_view content);

 private:
  LockFile(Descriptor descriptor, fs::path path);

  Descriptor descriptor_;
  fs::path path_;
};

// Throws for the current errno: "cannot <action> <path>: <reason>".
[[noreturn]] void throw_system_error(std::string_view action, const fs::path& path);

}  // namespace satchel
