#include "base/os/system.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <malloc.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <future>

#include "base/os/spawn.h"

namespace satchel {
namespace {

sigset_t stop_signals() {
  sigset_t signals;
  sigemptyset(&signals);
  for (const int signal : {SIGTERM, SIGINT, SIGHUP}) sigaddset(&signals, signal);
  return signals;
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
  Pipe pipe = Pipe::open(words.front());
  const pid_t child = spawn(std::move(words), {.output = &pipe.write_end,
                                               .errors = &pipe.write_end,
                                               .group = SpawnOptions::Group::own_session});
  pipe.write_end = Descriptor();
  std::string output = pipe.read_end.read_to_end(program);
  ::waitpid(child, nullptr, WNOHANG);
  return output;
}

Finished run_program(const std::vector<std::string>& words) {
  const std::string& program = words.front();
  Pipe output = Pipe::open(program);
  Pipe errors = Pipe::open(program);
  const pid_t child = spawn(words, {.output = &output.write_end, .errors = &errors.write_end});
  output.write_end = Descriptor();
  errors.write_end = Descriptor();
  // Both are read at once, or the program could stall on the one that is not.
  auto complaints =
      std::async(std::launch::async, [&] { return errors.read_end.read_to_end(program); });
  Finished finished{.output = Descriptor(std::move(output.read_end)).read_to_end(program),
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
