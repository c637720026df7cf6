#include "script/length.h"

#include <algorithm>
#include <lua.hpp>

namespace satchel::script {
namespace {

// The leading space separates it from a keyword, as in `return#list`.
constexpr std::string_view kLengthOperator = " true^";

bool has_element(lua_State* lua, int table, lua_Integer position) {
  const bool found = lua_rawgeti(lua, table, position) != LUA_TNIL;
  lua_pop(lua, 1);
  return found;
}

// Doubles a position until it is empty, and then bisects. The result is 0 or a filled position
// that has an empty one after it, which is all that Lua promises of `#`.
lua_Integer table_length(lua_State* lua, int table) {
  lua_Integer filled = 0;
  lua_Integer empty = 1;
  while (has_element(lua, table, empty)) {
    if (empty == LUA_MAXINTEGER) return empty;
    filled = empty;
    empty = empty <= LUA_MAXINTEGER / 2 ? 2 * empty : LUA_MAXINTEGER;
  }
  while (empty - filled > 1) {
    const lua_Integer middle = filled + (empty - filled) / 2;
    if (has_element(lua, table, middle)) {
      filled = middle;
    } else {
      empty = middle;
    }
  }
  return filled;
}

int push_length(lua_State* lua, int index) {
  const int type = lua_type(lua, index);
  if (type == LUA_TTABLE) {
    lua_pushinteger(lua, table_length(lua, index));
  } else if (type == LUA_TSTRING) {
    lua_pushinteger(lua, static_cast<lua_Integer>(lua_rawlen(lua, index)));
  } else {
    luaL_error(lua, "attempt to get length of a %s value", luaL_typename(lua, index));
  }
  return 1;
}

int raw_length(lua_State* lua) { return push_length(lua, 1); }

int boolean_power(lua_State* lua) {
  const bool stands_for_length = lua_isboolean(lua, 1) && lua_toboolean(lua, 1) != 0;
  if (!stands_for_length)
    return luaL_error(lua, "attempt to perform arithmetic on a boolean value");
  return push_length(lua, 2);
}

// The size of the text up to the end of the first `closing`, or all of it if there is none.
std::size_t size_through(std::string_view text, std::string_view closing) {
  const std::size_t found = text.find(closing);
  return found == std::string_view::npos ? text.size() : found + closing.size();
}

// The size of the long string, such as [==[...]==], that starts the text, or 0.
std::size_t long_string_size(std::string_view text) {
  if (!text.starts_with('[')) return 0;
  const std::size_t second = text.find_first_not_of('=', 1);
  if (second == std::string_view::npos || text[second] != '[') return 0;
  return size_through(text, ']' + std::string(second - 1, '=') + ']');
}

std::size_t quoted_string_size(std::string_view text) {
  std::size_t end = 1;
  while (end < text.size() && text[end] != text.front()) end += text[end] == '\\' ? 2 : 1;
  return std::min(end + 1, text.size());
}

std::size_t comment_size(std::string_view text) {
  constexpr std::size_t kDashes = 2;
  const std::size_t bracketed = long_string_size(text.substr(kDashes));
  return bracketed != 0 ? kDashes + bracketed : std::min(text.find_first_of("\r\n"), text.size());
}

// The size of the string or comment that starts the text, or else 1.
std::size_t piece_size(std::string_view text) {
  if (text.starts_with("--")) return comment_size(text);
  if (text.starts_with('"') || text.starts_with('\'')) return quoted_string_size(text);
  return std::max<std::size_t>(long_string_size(text), 1);
}

}  // namespace

void install_stable_length(lua_State* lua) {
  lua_register(lua, "rawlen", raw_length);

  lua_pushboolean(lua, 1);
  lua_newtable(lua);
  lua_pushcfunction(lua, boolean_power);
  lua_setfield(lua, -2, "__pow");
  lua_pushboolean(lua, 0);
  lua_setfield(lua, -2, "__metatable");  // Scripts can neither see nor change it.
  lua_setmetatable(lua, -2);
  lua_pop(lua, 1);
}

std::string with_stable_length(std::string_view source) {
  std::string rewritten;
  while (!source.empty()) {
    const std::string_view piece = source.substr(0, piece_size(source));
    rewritten += piece == "#" ? kLengthOperator : piece;
    source.remove_prefix(piece.size());
  }
  return rewritten;
}

}  // namespace satchel::script
