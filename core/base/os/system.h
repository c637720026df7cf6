#pragma once

#include <chrono>
#include <cstdio>
#include <string>
#include <vector>

#include "base/os/files.h"

// Processes, signals and terminals, as the operating system offers them.
namespace satchel {

std::int64_t process_id();
fs::path own_executable();
bool is_terminal(std::FILE* stream);

// Keeps freed memory for reuse. Giving it back and asking again costs a large import a tenth of its
// time, and is of no use to a program that is about to end.
void keep_freed_memory();

// Unguessable, from the kernel's generator.
std::string random_hex(std::size_t bytes);

// Starts a program in a session of its own, and returns what it prints until it detaches or ends.
std::string start_detached(const fs::path& program, const std::vector<std::string>& arguments);
struct Finished {
  int status = 0;
  std::string output;
  std::string errors;
};
// Runs a program from PATH, with no shell and no input. Throws `unavailable` if it cannot be
// started.
Finished run_program(const std::vector<std::string>& words);
// Lets go of the output that start_detached is reading.
void detach_from_starter();

// Holds back SIGTERM, SIGINT and SIGHUP for wait_for_stop_signal. Call before starting threads.
void hold_stop_signals();
bool wait_for_stop_signal(std::chrono::milliseconds timeout);
void send_stop_signal_to_self();
// Makes writing to a closed socket an error instead of the end of the process.
void ignore_broken_pipes();

}  // namespace satchel
