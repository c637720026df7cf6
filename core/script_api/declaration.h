#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <string_view>

#include "sim/world/event.h"

// The shape of a row in the table of the Lua API. The table itself is in api_table.h.
namespace satchel::script_api {

// A short list that can be written in a constant table.
template <class T, std::size_t Capacity>
class FixedList {
 public:
  constexpr FixedList(std::initializer_list<T> values = {}) {
    for (const T& value : values) values_.at(size_++) = value;
  }

  constexpr const T* begin() const { return values_.data(); }
  constexpr const T* end() const { return values_.data() + size_; }
  constexpr std::size_t size() const { return size_; }

 private:
  std::array<T, Capacity> values_{};
  std::size_t size_ = 0;
};

struct LuaParameter {
  std::string_view name;  // It ends in "?" if the parameter is optional.
  std::string_view type;  // In the notation of the Lua language server.
  std::string_view note;
};

using LuaParameters = FixedList<LuaParameter, 4>;

struct LuaResult {
  std::string_view type;  // Empty if the function returns nothing.
  std::string_view name;
  std::string_view note;
};

// What a call may do to the player's items and balances. `satchel check` reads scripts without
// running them, so a function that understates its effect makes the check give wrong verdicts.
// There is no default constructor, so a row that leaves its effect out does not compile.
struct ItemEffect {
  enum class Kind : std::uint8_t {
    none,
    gives_item,
    takes_item,
    moves_item,       // It may give or take, depending on which bag is the player's.
    changes_balance,  // By the amount in the first argument. The currency is gold if left out.
    rolls_loot,
  };

  // `named_by` is the parameter that holds the item, the currency or the loot table.
  constexpr ItemEffect(Kind what, std::string_view named_by) : kind(what), parameter(named_by) {}

  Kind kind;
  std::string_view parameter;
};

inline constexpr ItemEffect kNoEffect{ItemEffect::Kind::none, {}};

// A global function that scripts can call.
struct FunctionDeclaration {
  const char* name;
  std::string_view summary;
  LuaParameters parameters;
  LuaResult result;
  ItemEffect effect;
  // The prelude wraps it and then removes it, so scripts never see it and it is not documented.
  bool is_internal = false;

  // The position, from 0, of the parameter that the effect names; or the number of parameters if
  // there is no such parameter.
  constexpr std::size_t effect_argument() const {
    std::size_t position = 0;
    for (const LuaParameter& parameter : parameters) {
      if (parameter.name == effect.parameter) break;
      ++position;
    }
    return position;
  }
};

// A global function that a script may define, for the game to call. A hook has no effect on items
// except through the functions that it calls.
struct HookDeclaration {
  const char* name;
  std::string_view summary;
  LuaParameters parameters;
  FixedList<sim::EventType, 6> events;  // The events that run it.
};

// Both return null if the table has no such row.
const FunctionDeclaration* find_function(std::string_view name);
const HookDeclaration* find_hook(sim::EventType event);

}  // namespace satchel::script_api
