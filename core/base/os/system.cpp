#include "base/os/system.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <malloc.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <future>

namespace satchel {
namespace {

sigset_t stop_signals() {
  sigset_t signals;
  sigemptyset(&signals);
  for (const int signal : {SIGTERM, SIGINT, SIGHUP}) sigaddset(&signals, signal);
  return signals;
}

struct PipeEnds {
  Descriptor from;
  Descriptor to;
};

PipeEnds open_pipe(const std::string& program) {
  std::array<int, 2> ends{};
  if (::pipe2(ends.data(), O_CLOEXEC) != 0) throw_system_error("start", program);
  return {Descriptor(ends[0]), Descriptor(ends[1])};
}

pid_t spawn(std::vector<std::string> words, const Descriptor& output, const Descriptor& errors,
            short flags) {
  std::vector<char*> pointers(words.size() + 1, nullptr);
  for (std::size_t index = 0; index < words.size(); ++index) pointers[index] = words[index].data();
  posix_spawn_file_actions_t files;
  posix_spawn_file_actions_init(&files);
  posix_spawn_file_actions_adddup2(&files, output.number(), STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&files, errors.number(), STDERR_FILENO);
  posix_spawn_file_actions_addopen(&files, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
  // An inherited pipe would keep a CI step waiting for as long as the child lives.
  posix_spawn_file_actions_addclosefrom_np(&files, STDERR_FILENO + 1);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, flags);
  pid_t child = 0;
  const int error =
      posix_spawnp(&child, pointers.front(), &files, &attributes, pointers.data(), environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&files);
  errno = error;
  if (error != 0) throw_system_error("start", words.front());
  return child;
}

}  // namespace

std::int64_t process_id() { return ::getpid(); }

fs::path own_executable() { return resolve("/proc/self/exe"); }

bool is_terminal(std::FILE* stream) { return ::isatty(::fileno(stream)) != 0; }

void keep_freed_memory() {
  constexpr int kLargestThreshold = 32 << 20;
  ::mallopt(M_MMAP_THRESHOLD, kLargestThreshold);
  ::mallopt(M_TRIM_THRESHOLD, INT32_MAX);
  ::mallopt(M_TOP_PAD, kLargestThreshold);
}

std::string random_hex(std::size_t bytes) {
  std::vector<unsigned char> random(bytes);
  if (::getentropy(random.data(), bytes) != 0) throw_system_error("read", "random bytes");
  return fmt::format("{:02x}", fmt::join(random, ""));
}

std::string start_detached(const fs::path& program, const std::vector<std::string>& arguments) {
  std::vector<std::string> words{program.string()};
  words.insert(words.end(), arguments.begin(), arguments.end());
  PipeEnds pipe = open_pipe(words.front());
  const pid_t child = spawn(std::move(words), pipe.to, pipe.to, POSIX_SPAWN_SETSID);
  pipe.to = Descriptor();
  std::string output = pipe.from.read_to_end(program);
  ::waitpid(child, nullptr, WNOHANG);
  return output;
}

Finished run_program(const std::vector<std::string>& words) {
  const std::string& program = words.front();
  PipeEnds output = open_pipe(program);
  PipeEnds errors = open_pipe(program);
  const pid_t child = spawn(words, output.to, errors.to, 0);
  output.to = Descriptor();
  errors.to = Descriptor();
  // Both are read at once, or the program could stall on the one that is not.
  auto complaints =
      std::async(std::launch::async, [&] { return errors.from.read_to_end(program); });
  Finished finished{.output = Descriptor(std::move(output.from)).read_to_end(program),
                    .errors = complaints.get()};
  int status = 0;
  ::waitpid(child, &status, 0);
  finished.status = WIFEXITED(status) ? WEXITSTATUS(status) : -1;
  return finished;
}

void detach_from_starter() {
  const Descriptor nowhere(::open("/dev/null", O_WRONLY | O_CLOEXEC));
  ::dup2(nowhere.number(), STDOUT_FILENO);
  ::dup2(nowhere.number(), STDERR_FILENO);
}

void hold_stop_signals() {
  const sigset_t signals = stop_signals();
  ::pthread_sigmask(SIG_BLOCK, &signals, nullptr);
}

bool wait_for_stop_signal(std::chrono::milliseconds timeout) {
  const sigset_t signals = stop_signals();
  const timespec wait{timeout.count() / 1000, timeout.count() % 1000 * 1'000'000};
  return ::sigtimedwait(&signals, nullptr, &wait) > 0;
}

void send_stop_signal_to_self() { ::kill(::getpid(), SIGTERM); }

void ignore_broken_pipes() { static_cast<void>(std::signal(SIGPIPE, SIG_IGN)); }

}  // namespace satchel
