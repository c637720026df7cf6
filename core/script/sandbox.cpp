#include "script/sandbox.h"

#include <fmt/format.h>

#include <cstdlib>
#include <lua.hpp>
#include <utility>

#include "base/text/number.h"
#include "base/text/text.h"
#include "script/length.h"

namespace satchel::script {
namespace {

constexpr std::string_view kPrelude =
#include "prelude.inc"
    ;

// Every script has the same chunk name, because Lua cuts long names short in its messages.
constexpr const char* kScriptChunk = "=script";
constexpr const char* kPreludeChunk = "=prelude";
constexpr const char* kPreludeKey = "satchel.prelude";

constexpr int kInstructionsPerCheck = 1000;
constexpr std::int64_t kCostOfCall = 500;
constexpr std::size_t kBytesPerInstruction = 16;
// A backstop. The instruction limit stops a hook long before this, unless each of its instructions
// compares megabytes of text.
constexpr std::chrono::seconds kLongestHook{10};

int run_work(lua_State* lua) {
  const auto& work = *static_cast<const std::function<void(lua_State*)>*>(lua_touserdata(lua, 1));
  lua_settop(lua, 0);
  try {
    work(lua);
  } catch (const Error& error) {
    Sandbox::of(lua).abort(error.message);
  }
  return 0;
}

int charge_from_lua(lua_State* lua) {
  constexpr double kMost = 1e15;
  Sandbox::of(lua).charge(
      static_cast<std::int64_t>(std::clamp(luaL_checknumber(lua, 1), 0.0, kMost)));
  return 0;
}

// Takes "script:12: " off the front of a message, and returns the 12.
std::int64_t take_line_number(std::string_view& message) {
  const std::vector<std::string_view> parts = split(message, ":");
  const bool placed = parts.size() > 2 && (parts[0] == "script" || parts[0] == "prelude");
  if (!placed) return 0;
  message = trim(message.substr(parts[0].size() + parts[1].size() + 2));
  return parse_integer(parts[1]).value_or(0);
}

}  // namespace

Sandbox::Sandbox() : lua_(lua_newstate(allocate, this)) {
  if (lua_ == nullptr) throw std::bad_alloc();
}

Sandbox::~Sandbox() { lua_close(lua_); }

Sandbox& Sandbox::of(lua_State* lua) {
  void* self = nullptr;
  lua_getallocf(lua, &self);
  return *static_cast<Sandbox*>(self);
}

void Sandbox::begin_command() {
  left_in_command_ = kInstructionsPerCommand;
  tick_ = -1;
}

void Sandbox::begin_tick(std::int64_t tick) {
  if (std::exchange(tick_, tick) != tick) left_in_tick_ = kInstructionsPerTick;
}

void Sandbox::protect(const std::function<void(lua_State*)>& work) {
  fatal_.reset();
  line_ = 0;
  deadline_ = std::chrono::steady_clock::now() + kLongestHook;
  std::function<void(lua_State*)> callable = [&](lua_State* lua) { work(lua); };
  lua_settop(lua_, 0);
  lua_sethook(lua_, count_instructions, LUA_MASKCOUNT, kInstructionsPerCheck);
  lua_pushcfunction(lua_, note_line);
  lua_pushcfunction(lua_, run_work);
  lua_pushlightuserdata(lua_, &callable);
  if (const int status = lua_pcall(lua_, 1, 0, 1); status != LUA_OK) throw failure(status);
}

void Sandbox::seal() {
  for (const luaL_Reg library : {luaL_Reg{LUA_GNAME, luaopen_base},
                                 {LUA_TABLIBNAME, luaopen_table},
                                 {LUA_STRLIBNAME, luaopen_string},
                                 {LUA_MATHLIBNAME, luaopen_math},
                                 {LUA_UTF8LIBNAME, luaopen_utf8}}) {
    luaL_requiref(lua_, library.name, library.func, 1);
    lua_pop(lua_, 1);
  }
  lua_register(lua_, "pcall", guarded_pcall);
  install_stable_length(lua_);
  if (luaL_loadbufferx(lua_, kPrelude.data(), kPrelude.size(), kPreludeChunk, "t") != LUA_OK)
    lua_error(lua_);
  lua_pushcfunction(lua_, charge_from_lua);
  lua_call(lua_, 1, 1);
  lua_setfield(lua_, LUA_REGISTRYINDEX, kPreludeKey);
}

void Sandbox::compile(const Script& script) {
  script_ = script.id;
  const std::string_view source = without_byte_order_mark(script.source);
  if (luaL_loadbufferx(lua_, source.data(), source.size(), kScriptChunk, "t") != LUA_OK)
    lua_error(lua_);
}

void Sandbox::load(const Script& script) {
  Script stable = script;
  stable.source = with_stable_length(script.source);
  compile(stable);
  push_from_prelude("environment");
  lua_pushstring(lua_, script.id.c_str());
  lua_call(lua_, 1, 2);  // The environment, and the function that freezes it.
  lua_insert(lua_, -3);
  lua_setupvalue(lua_, -2, 1);
  call(script.id, 0);
  lua_call(lua_, 0, 0);
}

void Sandbox::push_globals(const std::string& script) {
  push_from_prelude("globals");
  lua_getfield(lua_, -1, script.c_str());
  lua_remove(lua_, -2);
}

bool Sandbox::push_function(const std::string& script, const char* name) {
  push_globals(script);
  lua_pushstring(lua_, name);
  const bool found = lua_rawget(lua_, -2) == LUA_TFUNCTION;
  lua_remove(lua_, -2);
  if (!found) lua_pop(lua_, 1);
  return found;
}

void Sandbox::call(const std::string& script, int arguments) {
  script_ = script;
  // Running out of memory leaves no line, so fall back on where the function starts.
  lua_Debug function{};
  lua_pushvalue(lua_, -arguments - 1);
  lua_getinfo(lua_, ">S", &function);
  line_ = std::max(function.linedefined, 1);
  charge(kCostOfCall);
  lua_call(lua_, arguments, 0);
  if (fatal_) abort(*fatal_);
}

void Sandbox::push_state() { push_from_prelude("state"); }

void Sandbox::push_scratch() { push_from_prelude("scratch"); }

void Sandbox::replace_state() {
  push_from_prelude("replace_state");
  lua_insert(lua_, -2);
  lua_call(lua_, 1, 0);
}

void Sandbox::charge(std::int64_t instructions) {
  left_in_tick_ -= instructions;
  left_in_command_ -= instructions;
  if (left_in_tick_ < 0) {
    abort(
        fmt::format("scripts ran more than {} in one tick; look for a loop that does not end, a "
                    "costly pattern, or a hook "
                    "that causes itself",
                    counted(kInstructionsPerTick, "instruction")));
  }
  if (left_in_command_ < 0) {
    abort(fmt::format("scripts ran more than {} in one command; pass less time at once",
                      counted(kInstructionsPerCommand, "instruction")));
  }
}

void Sandbox::abort(std::string reason) {
  if (!fatal_) fatal_ = std::move(reason);
  lua_pushboolean(lua_, 0);
  lua_error(lua_);
  std::terminate();  // lua_error does not return.
}

void* Sandbox::allocate(void* self, void* block, std::size_t old_size, std::size_t new_size) {
  Sandbox& sandbox = *static_cast<Sandbox*>(self);
  const std::size_t others = sandbox.memory_ - (block != nullptr ? old_size : 0);
  if (new_size == 0) {
    std::free(block);
    sandbox.memory_ = others;
    return nullptr;
  }
  void* moved = new_size <= kMaxMemory - others ? std::realloc(block, new_size) : nullptr;
  if (moved == nullptr) return nullptr;
  sandbox.memory_ = others + new_size;
  // One instruction can copy megabytes, so allocated bytes count against the limits too. An
  // allocator must not raise an error, so the next call of `charge` does.
  const auto cost = static_cast<std::int64_t>(new_size / kBytesPerInstruction);
  sandbox.left_in_tick_ -= cost;
  sandbox.left_in_command_ -= cost;
  return moved;
}

void Sandbox::count_instructions(lua_State* lua, lua_Debug* /*where*/) {
  Sandbox& sandbox = of(lua);
  sandbox.charge(kInstructionsPerCheck);
  if (std::chrono::steady_clock::now() > sandbox.deadline_)
    sandbox.abort(fmt::format("a hook ran for more than {} seconds", kLongestHook.count()));
}

// Lua's message handler. It runs where the error is raised, while the script's line is still on the
// call stack.
int Sandbox::note_line(lua_State* lua) {
  lua_Debug frame{};
  for (int level = 0; lua_getstack(lua, level, &frame) != 0; ++level) {
    lua_getinfo(lua, "Sl", &frame);
    if (std::string_view(frame.source) != kScriptChunk) continue;
    of(lua).line_ = frame.currentline;
    break;
  }
  lua_tostring(lua, 1);  // A number becomes text here, where running out of memory is caught.
  return 1;
}

// Replaces `pcall`, so that a script cannot catch the errors that enforce its limits.
int Sandbox::guarded_pcall(lua_State* lua) {
  luaL_checkany(lua, 1);
  const int status = lua_pcall(lua, lua_gettop(lua) - 1, LUA_MULTRET, 0);
  Sandbox& sandbox = of(lua);
  if (status == LUA_ERRMEM)
    sandbox.abort(fmt::format("scripts use more than {} MiB of memory", kMaxMemory >> 20));
  if (sandbox.fatal_) sandbox.abort(*sandbox.fatal_);
  lua_pushboolean(lua, status == LUA_OK ? 1 : 0);
  lua_insert(lua, 1);
  return lua_gettop(lua);
}

void Sandbox::push_from_prelude(const char* name) {
  lua_getfield(lua_, LUA_REGISTRYINDEX, kPreludeKey);
  lua_getfield(lua_, -1, name);
  lua_remove(lua_, -2);
}

Error Sandbox::failure(int status) const {
  const std::string out_of_memory =
      fmt::format("scripts use more than {} MiB of memory", kMaxMemory >> 20);
  std::string_view message = "it raised an error that is not text";
  if (fatal_ || status == LUA_ERRMEM) {
    message = fatal_ ? *fatal_ : out_of_memory;
  } else if (lua_type(lua_, -1) == LUA_TSTRING) {
    message = lua_tostring(lua_, -1);
  }
  const std::int64_t stated_line = take_line_number(message);
  constexpr std::size_t kLongestMessage = 500;
  // The prelude calls a function that it wraps "raw_insert", but the script knows it as "insert".
  const std::string worded = replace_all(shortened(message, kLongestMessage), "'raw_", "'");
  return {ErrorCode::script_error, Problems{{.message = printable(worded),
                                             .file = script_,
                                             .line = line_ != 0 ? line_ : stated_line}}};
}

}  // namespace satchel::script
