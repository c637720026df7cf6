#include "script/lua_data.h"

#include <fmt/format.h>

#include <cmath>
#include <lua.hpp>
#include <map>
#include <unordered_set>

#include "base/error.h"
#include "base/json/json.h"
#include "base/json/json_writer.h"
#include "base/text/number.h"
#include "base/text/text.h"

namespace satchel::script {
namespace {

constexpr int kMaxDepth = 32;
constexpr int kStackPerLevel = 4;
// The output needs its own limit, because a small table can hold one long string a million times.
constexpr std::size_t kMaxBytes = 64 << 20;

class Encoder {
 public:
  explicit Encoder(lua_State* lua) : lua_(lua) {}

  // Encodes the value on top of the stack.
  std::string encode(const Path& path, int depth) {
    switch (lua_type(lua_, -1)) {
      case LUA_TNIL:
        return "null";
      case LUA_TBOOLEAN:
        return lua_toboolean(lua_, -1) != 0 ? "true" : "false";
      case LUA_TNUMBER:
        return number(path);
      case LUA_TSTRING: {
        std::string json;
        JsonWriter(json).text(text(path));
        return json;
      }
      case LUA_TTABLE:
        return table(path, depth);
      default:
        throw refusal(path, fmt::format("is a {}", luaL_typename(lua_, -1)));
    }
  }

 private:
  static Error refusal(const Path& path, std::string_view what) {
    return {ErrorCode::script_error,
            fmt::format("{} {}, which cannot be saved",
                        fmt::join(split_pointer(path.pointer()), "."), what)};
  }

  std::string number(const Path& path) const {
    if (lua_isinteger(lua_, -1) != 0) return std::to_string(lua_tointeger(lua_, -1));
    const double value = lua_tonumber(lua_, -1);
    if (!std::isfinite(value)) throw refusal(path, "is not a finite number");
    const std::string digits = fmt::format("{}", value);
    return digits.find_first_of(".e") == std::string::npos ? digits + ".0" : digits;
  }

  std::string_view text(const Path& path) {
    std::size_t size = 0;
    const char* data = lua_tolstring(lua_, -1, &size);
    if (!is_utf8({data, size})) throw refusal(path, "is text that is not UTF-8");
    if ((bytes_ += size) > kMaxBytes) throw refusal(path, "is too much text");
    return {data, size};
  }

  std::string key(const Path& path) {
    if (lua_type(lua_, -1) == LUA_TSTRING) {
      const std::string name(text(path));
      return name.starts_with('[') ? '[' + name : name;
    }
    if (lua_istable(lua_, -1)) throw refusal(path, "has a table as a key");
    return fmt::format("[{}]", encode(path, 0));
  }

  bool is_sequence() const {
    const auto length = static_cast<lua_Integer>(lua_rawlen(lua_, -1));
    lua_Integer count = 0;
    bool in_range = true;
    for (lua_pushnil(lua_); lua_next(lua_, -2) != 0; lua_pop(lua_, 1)) {
      const lua_Integer index = lua_isinteger(lua_, -2) != 0 ? lua_tointeger(lua_, -2) : 0;
      in_range = in_range && index >= 1 && index <= length;
      ++count;
    }
    return in_range && count == length && count > 0;
  }

  std::string table(const Path& path, int depth) {
    if (depth == kMaxDepth) throw refusal(path, "is nested too deeply");
    if (!seen_.insert(lua_topointer(lua_, -1)).second)
      throw refusal(path, "is a table that is also kept elsewhere");
    luaL_checkstack(lua_, kStackPerLevel, nullptr);
    if (lua_getmetatable(lua_, -1) != 0) throw refusal(path, "has a metatable");
    return is_sequence() ? list(path, depth) : map(path, depth);
  }

  std::string list(const Path& path, int depth) {
    std::string out;
    JsonWriter json(out);
    json.open_list();
    for (lua_Integer index = 1; lua_rawgeti(lua_, -1, index) != LUA_TNIL; ++index) {
      json.raw(encode(Path(path, index), depth + 1));
      lua_pop(lua_, 1);
    }
    lua_pop(lua_, 1);
    json.close_list();
    return out;
  }

  // In key order, so that an error names the same place on every run.
  std::string map(const Path& path, int depth) {
    std::map<std::string, lua_Integer> positions;
    lua_newtable(lua_);
    for (lua_pushnil(lua_); lua_next(lua_, -3) != 0;) {
      const lua_Integer position = std::ssize(positions) + 1;
      lua_rawseti(lua_, -3, position);
      positions.emplace(key(path), position);
    }
    std::string out;
    JsonWriter json(out);
    json.open_map();
    for (const auto& [name, position] : positions) {
      lua_rawgeti(lua_, -1, position);
      json.key(name).raw(encode(Path(path, name), depth + 1));
      lua_pop(lua_, 1);
    }
    lua_pop(lua_, 1);
    json.close_map();
    return out;
  }

  lua_State* lua_;
  std::unordered_set<const void*> seen_;
  std::size_t bytes_ = 0;
};

// `spelling` starts with the number as it was written, which says whether it is a float.
void push_number(lua_State* lua, std::string_view spelling) {
  spelling = spelling.substr(0, spelling.find_first_not_of("0123456789+-.eE"));
  if (const auto integer = parse_integer(spelling)) return lua_pushinteger(lua, *integer);
  lua_pushnumber(lua, parse_double(spelling).value_or(0));
}

void push_key(lua_State* lua, std::string_view key) {
  if (key == "[true]" || key == "[false]") return lua_pushboolean(lua, key == "[true]" ? 1 : 0);
  if (key.starts_with("[[")) {
    key.remove_prefix(1);
  } else if (key.starts_with('[') && key.ends_with(']') &&
             parse_double(key.substr(1, key.size() - 2))) {
    return push_number(lua, key.substr(1));
  }
  lua_pushlstring(lua, key.data(), key.size());
}

void push(lua_State* lua, const Document& document, Value value) {
  luaL_checkstack(lua, kStackPerLevel, nullptr);
  if (value.is_null()) return lua_pushnil(lua);
  if (value.kind() == Value::Kind::boolean) return lua_pushboolean(lua, value.is_true() ? 1 : 0);
  if (value.is_number()) return push_number(lua, document.source().substr(value.offset()));
  if (value.is_text()) {
    lua_pushlstring(lua, value.text().data(), value.text().size());
    return;
  }
  lua_newtable(lua);
  lua_Integer index = 0;
  for (const Value member : value) {
    value.is_list() ? lua_pushinteger(lua, ++index) : push_key(lua, member.key());
    push(lua, document, member);
    lua_rawset(lua, -3);
  }
}

}  // namespace

std::string to_json(lua_State* lua, int index, std::string_view name) {
  lua_pushvalue(lua, index);
  std::string json = Encoder(lua).encode(Path(name), 0);
  lua_pop(lua, 1);
  return json;
}

void push_json(lua_State* lua, std::string json) {
  const Document document = parse_json(std::move(json));
  push(lua, document, document.root());
}

int push_each(lua_State* lua, std::string json_list) {
  const Document document = parse_json(std::move(json_list));
  for (const Value element : document.root()) push(lua, document, element);
  return static_cast<int>(document.root().size());
}

}  // namespace satchel::script
