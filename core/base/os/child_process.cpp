#include "base/os/child_process.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <poll.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <cerrno>
#include <csignal>
#include <cstring>
#include <thread>
#include <utility>

#include "base/os/spawn.h"
#include "base/os/system.h"

namespace satchel {
namespace {

// The child leads a process group, so that a launcher's own children die with it. The terminal's
// Ctrl-C does not reach that group, so it is passed on.
std::atomic<pid_t> running_group = 0;

extern "C" void stop_with_child(int signal) {
  if (const pid_t group = running_group) ::kill(-group, SIGKILL);
  static_cast<void>(std::signal(signal, SIG_DFL));
  static_cast<void>(std::raise(signal));
}

// Holds the stop signals back for as long as it lives. One that came between the start of the child
// and the setting of running_group would end this process and leave the child running.
class StopSignalsHeld {
 public:
  StopSignalsHeld() {
    ::pthread_sigmask(SIG_SETMASK, nullptr, &mask_before_);
    hold_stop_signals();
  }
  StopSignalsHeld(const StopSignalsHeld&) = delete;
  StopSignalsHeld& operator=(const StopSignalsHeld&) = delete;
  ~StopSignalsHeld() { ::pthread_sigmask(SIG_SETMASK, &mask_before_, nullptr); }

  const sigset_t& mask_before() const { return mask_before_; }

 private:
  sigset_t mask_before_{};
};

// A signal that was being ignored, as under nohup, stays ignored.
void pass_stop_signals_to_child() {
  for (const int signal : {SIGTERM, SIGINT, SIGHUP}) {
    if (std::signal(signal, stop_with_child) == SIG_IGN)
      static_cast<void>(std::signal(signal, SIG_IGN));
  }
}

}  // namespace

std::string ChildProcess::Ending::to_string() const {
  return by_signal ? fmt::format("was killed by signal {} ({})", number, ::strsignal(number))
                   : fmt::format("exited with status {}", number);
}

ChildProcess::ChildProcess(std::vector<std::string> words) {
  ignore_broken_pipes();
  Pipe to_child = Pipe::open(words.front());
  Pipe from_child = Pipe::open(words.front());
  const StopSignalsHeld held;
  pass_stop_signals_to_child();
  id_ = spawn(std::move(words), {.input = &to_child.read_end,
                                 .output = &from_child.write_end,
                                 .closes_other_files = false,
                                 .group = SpawnOptions::Group::own_group,
                                 .signal_mask = &held.mask_before()});
  running_group = id_;
  input_ = std::move(to_child.write_end);
  output_ = std::move(from_child.read_end);
  ::fcntl(input_.number(), F_SETFL, O_NONBLOCK);
}

ChildProcess::~ChildProcess() {
  ::kill(-id_, SIGKILL);
  ::kill(id_, SIGKILL);  // It may have left the group.
  running_group = 0;
  ::waitpid(id_, nullptr, 0);
}

std::optional<std::string> ChildProcess::read_line(Clock::time_point deadline,
                                                   std::size_t longest) {
  std::size_t end = received_.find('\n', taken_);
  if (end == std::string::npos) received_.erase(0, std::exchange(taken_, 0));
  while (end == std::string::npos) {
    const std::size_t searched = received_.size();
    if (searched > longest) return std::exchange(received_, {});
    if (!exchange(deadline)) return std::nullopt;
    end = received_.find('\n', searched);
  }
  const std::size_t start = std::exchange(taken_, end + 1);
  return received_.substr(start, end - start);
}

bool ChildProcess::exchange(Clock::time_point deadline) {
  const auto left = std::chrono::ceil<std::chrono::milliseconds>(deadline - Clock::now()).count();
  std::array<pollfd, 2> ends{
      {{output_.number(), POLLIN}, {unsent_.empty() ? -1 : input_.number(), POLLOUT}}};
  if (left <= 0) return false;
  if (::poll(ends.data(), ends.size(), static_cast<int>(left)) < 0) return errno == EINTR;

  if (ends[1].revents != 0) {
    const ssize_t written = ::write(input_.number(), unsent_.data(), unsent_.size());
    if (written > 0) unsent_.erase(0, written);
    if (written < 0 && errno == EPIPE) unsent_.clear();  // What it has printed may say why.
  }
  if (ends[0].revents == 0) return true;
  std::array<char, 1U << 16U> buffer;
  const ssize_t count = ::read(output_.number(), buffer.data(), buffer.size());
  if (count > 0) received_.append(buffer.data(), count);
  if (count != 0 || received_.empty()) return count > 0;
  received_ += '\n';  // The last line needs no break.
  return true;
}

// It is left to be reaped by the destructor, so that its id cannot pass to another process first.
std::optional<ChildProcess::Ending> ChildProcess::wait(Clock::time_point deadline) const {
  while (true) {
    siginfo_t status{};
    ::waitid(P_PID, id_, &status, WEXITED | WNOHANG | WNOWAIT);
    if (status.si_pid != 0) return Ending{status.si_code != CLD_EXITED, status.si_status};
    if (Clock::now() >= deadline) return std::nullopt;
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
  }
}

}  // namespace satchel
