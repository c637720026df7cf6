#pragma once

#include <csignal>
#include <string>
#include <vector>

#include "base/os/files.h"

// The one way in which programs are started. It is for this folder only: other code uses
// run_program, start_detached or ChildProcess.
namespace satchel {

// Neither end is inherited by a child, unless it is given to spawn().
struct Pipe {
  Descriptor read_end;
  Descriptor write_end;

  // `program` is the name to use in the error, if no pipe can be made.
  static Pipe open(const std::string& program);
};

struct SpawnOptions {
  enum class Group : std::uint8_t { shared, own_group, own_session };

  const Descriptor* input = nullptr;   // If it is null, the child's input is empty.
  const Descriptor* output = nullptr;  // If either of these is null, the child shares ours.
  const Descriptor* errors = nullptr;
  // An inherited pipe would keep a CI step waiting for as long as the child lives.
  bool closes_other_files = true;
  Group group = Group::shared;
  // If it is given, the child starts with this signal mask, and with SIGPIPE no longer ignored.
  const sigset_t* signal_mask = nullptr;
};

// Looks for the first word on PATH, starts it, and returns its process id. Throws `unavailable` if
// it cannot be started.
pid_t spawn(std::vector<std::string> words, const SpawnOptions& options);

}  // namespace satchel
