#pragma once

#include <chrono>
#include <functional>
#include <memory>
#include <optional>

#include "model/records/script.h"

struct lua_State;
struct lua_Debug;

namespace satchel::script {

// A Lua state that has no access to files or the system, gives the same results on every run, and
// stops a script that exceeds its memory or instruction limits. The parts of this that are easier
// to write in Lua are in prelude.lua.
class Sandbox {
 public:
  static constexpr std::size_t kMaxMemory = 64 << 20;
  static constexpr std::int64_t kInstructionsPerTick = 20'000'000;
  static constexpr std::int64_t kInstructionsPerCommand = 500'000'000;

  Sandbox();
  Sandbox(const Sandbox&) = delete;
  Sandbox& operator=(const Sandbox&) = delete;
  ~Sandbox();

  static Sandbox& of(lua_State* lua);
  lua_State* lua() const { return lua_; }

  // These reset the instruction limits of a command and of a tick.
  void begin_command();
  void begin_tick(std::int64_t tick);

  // Runs `work` with an empty stack, and throws a `script_error` for any failure inside.
  // Everything below must be called from inside it.
  void protect(const std::function<void(lua_State*)>& work);

  // Opens the standard libraries and runs the prelude. Scripts see only the globals that were set
  // before this call.
  void seal();
  // Compiles the script, and pushes it as a function.
  void compile(const Script& script);
  // Runs the script's top level in an environment of its own, and then freezes its globals.
  void load(const Script& script);
  // Pushes the table of one script's own globals.
  void push_globals(const std::string& script);
  // Pushes a global function of a script. If there is none, it pushes nothing and returns false.
  bool push_function(const std::string& script, const char* name);
  // Calls the function that is on the stack below its arguments.
  void call(const std::string& script, int arguments);
  const std::string& running_script() const { return script_; }

  // Pushes the `state` table that all scripts share.
  void push_state();
  // Pushes the table in which the prelude keeps working data during one hook.
  void push_scratch();
  // Pops a table, and makes its content the content of `state`.
  void replace_state();

  // Counts work done outside the Lua machine against the instruction limits.
  void charge(std::int64_t instructions);
  // Raises an error that a script cannot catch with `pcall`.
  [[noreturn]] void abort(std::string reason);

 private:
  static void* allocate(void* self, void* block, std::size_t old_size, std::size_t new_size);
  static void count_instructions(lua_State* lua, lua_Debug* where);
  static int note_line(lua_State* lua);
  static int guarded_pcall(lua_State* lua);

  void push_from_prelude(const char* name);
  Error failure(int status) const;

  std::size_t memory_ = 0;
  std::int64_t left_in_tick_ = kInstructionsPerTick;
  std::int64_t left_in_command_ = kInstructionsPerCommand;
  std::int64_t tick_ = -1;
  std::chrono::steady_clock::time_point deadline_;
  // The reason given to `abort`, if it has been called.
  std::optional<std::string> fatal_;
  std::string script_;
  std::int64_t line_ = 0;
  lua_State* lua_;
};

}  // namespace satchel::script
