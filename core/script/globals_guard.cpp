#include "script/globals_guard.h"

#include <fmt/format.h>

#include <bit>
#include <lua.hpp>
#include <unordered_set>

#include "base/hash.h"

namespace satchel::script {
namespace {

constexpr const char* kWatchedKey = "satchel.watched";

// A fingerprint of one value. A table counts by its identity, not by its content.
std::uint64_t fingerprint_of(lua_State* lua, int index) {
  switch (lua_type(lua, index)) {
    case LUA_TNIL:
      return 1;
    case LUA_TBOOLEAN:
      return 2 + lua_toboolean(lua, index);
    case LUA_TNUMBER:
      return lua_isinteger(lua, index) != 0
                 ? ~static_cast<std::uint64_t>(lua_tointeger(lua, index))
                 : std::bit_cast<std::uint64_t>(lua_tonumber(lua, index));
    case LUA_TSTRING: {
      std::size_t size = 0;
      const char* text = lua_tolstring(lua, index, &size);
      return Digest::of({text, size}).low;
    }
    default:
      return std::bit_cast<std::uintptr_t>(lua_topointer(lua, index));
  }
}

std::uint64_t mark_of_pair(lua_State* lua) {
  const std::array<std::uint64_t, 2> pair{fingerprint_of(lua, -2), fingerprint_of(lua, -1)};
  const auto bytes = std::bit_cast<std::array<char, sizeof pair>>(pair);
  return Digest::of({bytes.data(), bytes.size()}).low;
}

// Returns the fingerprints of the table or function on top of the stack. It pushes each value
// inside in turn and calls `meet`, passing the name of the variable that holds the value, if there
// is one.
template <class Meet>
std::vector<std::uint64_t> fingerprints_of(lua_State* lua, const Meet& meet) {
  std::vector<std::uint64_t> fingerprints;
  if (lua_isfunction(lua, -1)) {
    for (int index = 1; const char* name = lua_getupvalue(lua, -1, index); ++index) {
      fingerprints.push_back(fingerprint_of(lua, -1));
      meet(name);
      lua_pop(lua, 1);
    }
    return fingerprints;
  }
  std::uint64_t& sum = fingerprints.emplace_back();
  if (lua_getmetatable(lua, -1) != 0) {
    sum += fingerprint_of(lua, -1);
    meet(nullptr);
    lua_pop(lua, 1);
  }
  for (lua_pushnil(lua); lua_next(lua, -2) != 0; lua_pop(lua, 1)) {
    sum += mark_of_pair(lua);
    meet(nullptr);
    lua_pushvalue(lua, -2);
    meet(nullptr);
    lua_pop(lua, 1);
  }
  return fingerprints;
}

// Collects the tables inside the one on top of the stack. That one is plain data, so it has no
// cycle.
void collect_tables(lua_State* lua, std::unordered_set<const void*>& tables) {
  luaL_checkstack(lua, 2, nullptr);
  for (lua_pushnil(lua); lua_next(lua, -2) != 0; lua_pop(lua, 1)) {
    if (!lua_istable(lua, -1)) continue;
    tables.insert(lua_topointer(lua, -1));
    collect_tables(lua, tables);
  }
}

}  // namespace

void GlobalsGuard::remember(Sandbox& sandbox, const std::vector<std::string>& scripts) {
  lua_State* lua = sandbox.lua();
  sandbox.push_scratch();
  sandbox.push_state();
  std::unordered_set<const void*> seen{lua_topointer(lua, -1), lua_topointer(lua, -2)};
  std::unordered_set<const void*> in_state;
  collect_tables(lua, in_state);
  lua_newtable(lua);
  const int list = lua_gettop(lua);
  const auto watch_top = [&](std::string variable) {
    if ((!lua_istable(lua, -1) && !lua_isfunction(lua, -1)) ||
        !seen.insert(lua_topointer(lua, -1)).second)
      return;
    if (in_state.contains(lua_topointer(lua, -1))) {
      throw Error(
          ErrorCode::script_error,
          fmt::format("'{}' keeps a table from inside state, which is made anew for each hook; "
                      "look it up in the hook",
                      variable));
    }
    watched_.push_back({std::move(variable), {}});
    lua_pushvalue(lua, -1);
    lua_rawseti(lua, list, std::ssize(watched_));
  };

  for (const std::string& script : scripts) {
    sandbox.push_globals(script);
    watch_top("_G");
    for (lua_pushnil(lua); lua_next(lua, -2) != 0; lua_pop(lua, 1)) {
      if (lua_type(lua, -2) == LUA_TSTRING) watch_top(lua_tostring(lua, -2));
    }
    lua_pop(lua, 1);
  }
  for (std::size_t index = 0; index < watched_.size(); ++index) {
    lua_rawgeti(lua, list, static_cast<lua_Integer>(index) + 1);
    auto fingerprints = fingerprints_of(lua, [&](const char* name) {
      watch_top(name != nullptr ? name : watched_[index].variable);
    });
    watched_[index].fingerprints = std::move(fingerprints);
    lua_pop(lua, 1);
  }
  lua_setfield(lua, LUA_REGISTRYINDEX, kWatchedKey);
}

void GlobalsGuard::verify(Sandbox& sandbox) const {
  lua_State* lua = sandbox.lua();
  lua_getfield(lua, LUA_REGISTRYINDEX, kWatchedKey);
  lua_Integer position = 0;
  std::int64_t values = 0;
  for (const Watched& watched : watched_) {
    lua_rawgeti(lua, -1, ++position);
    const std::vector<std::uint64_t> fingerprints =
        fingerprints_of(lua, [&](const char* /*name*/) { ++values; });
    const auto changed = std::ranges::mismatch(fingerprints, watched.fingerprints).in1;
    if (changed != fingerprints.end()) {
      const int upvalue = static_cast<int>(changed - fingerprints.begin()) + 1;
      throw Error(ErrorCode::script_error,
                  fmt::format("a hook changed '{}', which a save would lose; keep it in state",
                              lua_isfunction(lua, -1) ? lua_getupvalue(lua, -1, upvalue)
                                                      : watched.variable));
    }
    lua_pop(lua, 1);
  }
  lua_pop(lua, 1);
  sandbox.charge(values / 2);
}

}  // namespace satchel::script
