#pragma once

#include <string>
#include <string_view>

struct lua_State;

// The length of a list, from its content alone. Where a list has holes, Lua's own `#` depends on
// how the table lies in memory, and that follows a hash seed which differs between runs.
//
// Lua has no hook for `#` on a plain table. So scripts are compiled with `true^` in its place, and
// booleans get a `__pow` that measures the right operand. `^` is the only operator that binds more
// tightly than `#`, and it groups to the right, so every expression keeps its meaning.
namespace satchel::script {

// Replaces `rawlen`, and defines the operator that `with_stable_length` writes.
void install_stable_length(lua_State* lua);

// The source with each `#` operator replaced. Strings, comments and line numbers are unchanged.
std::string with_stable_length(std::string_view source);

}  // namespace satchel::script
