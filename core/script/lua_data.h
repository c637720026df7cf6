#pragma once

#include <string>
#include <string_view>

struct lua_State;

// Plain Lua data as canonical JSON, and back without loss. A sequence is a list. In any other table
// a key that is not a string is written in brackets, as "[12]", and a string that starts with a
// bracket gets a second one. A float keeps its point: 2.0 is not 2.
namespace satchel::script {

// Throws an Error that names the place, under `name`, of anything that is not plain data.
std::string to_json(lua_State* lua, int index, std::string_view name);

// Pushes one value. Null is nil.
void push_json(lua_State* lua, std::string json);
// Pushes each element of a list, and returns how many there are.
int push_each(lua_State* lua, std::string json_list);

}  // namespace satchel::script
