#pragma once

#include <string>
#include <string_view>

struct lua_State;

// Converts plain Lua data to canonical JSON, and back without loss. A sequence becomes a list. In
// any other table, a key that is not a string is written in brackets, as "[12]", and a string key
// that starts with a bracket gets a second one. A float keeps its point, so 2.0 stays distinct from
// 2.
namespace satchel::script {

// Converts the value at a stack index. If any part is not plain data, it throws an Error that gives
// the path to that part, beginning with `name`.
std::string to_json(lua_State* lua, int index, std::string_view name);

// Pushes one JSON value onto the Lua stack. Null becomes nil.
void push_json(lua_State* lua, std::string json);
// Pushes each element of a list, and returns how many there are.
int push_each(lua_State* lua, std::string json_list);

}  // namespace satchel::script
