#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <vector>

#include "base/os/files.h"

namespace satchel {

// A program that takes lines on its standard input and gives lines on its standard output. It
// shares this one's standard error. It is killed, with all that it has started, when this object
// goes or this process is told to stop. There can be one at a time.
class ChildProcess {
 public:
  using Clock = std::chrono::steady_clock;

  struct Ending {
    bool by_signal = false;
    int number = 0;

    bool is_success() const { return !by_signal && number == 0; }
    // "exited with status 1", or "was killed by signal 11 (Segmentation fault)".
    std::string to_string() const;
  };

  // Looks for the program on PATH. Throws `unavailable` if it cannot be started.
  explicit ChildProcess(std::vector<std::string> words);
  ChildProcess(const ChildProcess&) = delete;
  ChildProcess& operator=(const ChildProcess&) = delete;
  ~ChildProcess();

  // The text goes out during read_line, so neither side can block the other with a full pipe.
  void send(std::string_view text) { unsent_ += text; }
  void close_input() { input_ = Descriptor(); }

  // Nothing at the deadline, or once its output has ended. A line is given early, and unfinished,
  // once it is longer than `longest`.
  std::optional<std::string> read_line(Clock::time_point deadline, std::size_t longest);
  // Nothing if it is still running at the deadline.
  std::optional<Ending> wait(Clock::time_point deadline) const;

 private:
  // Waits until there is something to write or read, and does so. False if there is no more to
  // come.
  bool exchange(Clock::time_point deadline);

  int id_ = 0;
  Descriptor input_;
  Descriptor output_;
  std::string unsent_;
  std::string received_;
  std::size_t taken_ = 0;  // Bytes of received_ that have been given as lines.
};

}  // namespace satchel
