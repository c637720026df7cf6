#include "base/os/spawn.h"

#include <fcntl.h>
#include <spawn.h>
#include <unistd.h>

#include <array>
#include <cerrno>

namespace satchel {
namespace {

void add_file_actions(const SpawnOptions& options, posix_spawn_file_actions_t& files) {
  // If this process was started with its input closed, one of the pipes may be descriptor 0. So the
  // empty input is opened only after the pipes have been copied.
  if (options.input != nullptr)
    posix_spawn_file_actions_adddup2(&files, options.input->number(), STDIN_FILENO);
  if (options.output != nullptr)
    posix_spawn_file_actions_adddup2(&files, options.output->number(), STDOUT_FILENO);
  if (options.errors != nullptr)
    posix_spawn_file_actions_adddup2(&files, options.errors->number(), STDERR_FILENO);
  if (options.input == nullptr)
    posix_spawn_file_actions_addopen(&files, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
  if (options.closes_other_files)
    posix_spawn_file_actions_addclosefrom_np(&files, STDERR_FILENO + 1);
}

void set_attributes(const SpawnOptions& options, posix_spawnattr_t& attributes) {
  int flags = 0;
  if (options.group == SpawnOptions::Group::own_group) flags |= POSIX_SPAWN_SETPGROUP;
  if (options.group == SpawnOptions::Group::own_session) flags |= POSIX_SPAWN_SETSID;
  if (options.signal_mask != nullptr) {
    sigset_t ignored_here;
    sigemptyset(&ignored_here);
    sigaddset(&ignored_here, SIGPIPE);
    posix_spawnattr_setsigdefault(&attributes, &ignored_here);
    posix_spawnattr_setsigmask(&attributes, options.signal_mask);
    flags |= POSIX_SPAWN_SETSIGDEF | POSIX_SPAWN_SETSIGMASK;
  }
  posix_spawnattr_setflags(&attributes, static_cast<short>(flags));
}

}  // namespace

Pipe Pipe::open(const std::string& program) {
  std::array<int, 2> ends{};
  if (::pipe2(ends.data(), O_CLOEXEC) != 0) throw_system_error("start", program);
  return {Descriptor(ends[0]), Descriptor(ends[1])};
}

pid_t spawn(std::vector<std::string> words, const SpawnOptions& options) {
  std::vector<char*> arguments(words.size() + 1, nullptr);
  for (std::size_t index = 0; index < words.size(); ++index) arguments[index] = words[index].data();
  posix_spawn_file_actions_t files;
  posix_spawn_file_actions_init(&files);
  add_file_actions(options, files);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  set_attributes(options, attributes);

  pid_t child = 0;
  const int error =
      posix_spawnp(&child, arguments.front(), &files, &attributes, arguments.data(), environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&files);
  errno = error;
  if (error != 0) throw_system_error("start", words.front());
  return child;
}

}  // namespace satchel
