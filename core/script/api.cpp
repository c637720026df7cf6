#include "script/api.h"

#include <fmt/format.h>

#include <lua.hpp>

#include "base/text/text.h"
#include "model/edit/spelling.h"
#include "script/lua_data.h"
#include "script_api/api_table.h"
#include "sim/bags/bag_names.h"
#include "sim/bags/equipment.h"
#include "sim/bags/moves.h"
#include "sim/bags/use.h"
#include "sim/combat/damage.h"
#include "sim/combat/effects.h"
#include "sim/economy/balances.h"
#include "sim/economy/loot.h"
#include "sim/economy/trade.h"
#include "sim/space/interaction.h"
#include "sim/world/clock.h"
#include "sim/world/setup.h"

namespace satchel::script {
namespace {

using namespace sim;

constexpr std::int64_t kCostOfApiCall = 50;
constexpr std::int64_t kCostOfEntry = 20;

// One call from Lua. It reads the arguments, which are numbered from 1, and pushes the result.
struct LuaCall {
  lua_State* lua;
  Sandbox& sandbox;
  World& world;
  ActorHandle actor;

  BagHandle own_bag() const { return world[actor].bag; }
  bool has(int index) const { return !lua_isnoneornil(lua, index); }

  std::string text(int index) const {
    std::size_t size = 0;
    const char* data = luaL_checklstring(lua, index, &size);
    luaL_argcheck(lua, size <= Constraints::kDefaultMaxLength, index, "too long");
    return repair_utf8({data, size});
  }
  std::string name(int index) const {
    std::string given = text(index);
    const bool valid = !given.empty() && count_characters(given) <= kMaxNameLength &&
                       !has_control_character(given);
    luaL_argcheck(lua, valid, index, "must be 1 to 128 characters, with no control character");
    return given;
  }
  ItemHandle item(int index) const { return world.content().item(text(index)); }
  BagHandle bag_to_read(int index) const { return bag_if_any(world, name(index), {}); }
  BagHandle bag(int index) const { return bag_to_fill(world, name(index), {}); }
  std::int64_t count(int index) const {
    const lua_Integer given = luaL_optinteger(lua, index, 1);
    luaL_argcheck(lua, given >= 0, index, "must not be negative");
    return given;
  }
  double number(int index, double min, double max) const {
    const double given = luaL_checknumber(lua, index);
    luaL_argcheck(lua, given >= min && given <= max, index, "out of range");
    return given;
  }

  // Pushes the result of the call, and returns the number of results as Lua expects.
  template <class T>
  int give(const T& value) const {
    push_json(lua, encode(value));
    return 1;
  }
  // Runs the action, and pushes whether the game allowed it. The action must change nothing before
  // it throws, because the script carries on afterwards.
  int attempt(const std::function<void()>& action) const {
    try {
      action();
    } catch (const Error& error) {
      if (error.code == ErrorCode::too_large) throw;
      return give(false);
    }
    return give(true);
  }
};

// In these two, `first` is the number of the argument that names the item. The count follows it.
int give(const LuaCall& call, BagHandle bag, int first) {
  const Move move{.item = call.item(first),
                  .count = call.count(first + 1),
                  .cause = Cause::give,
                  .to = {bag},
                  .fit = Fit::what_fits};
  return call.give(move_items(call.world, move));
}

int take(const LuaCall& call, BagHandle bag, int first) {
  const ItemHandle item = call.item(first);
  const Move move = confiscation(item, call.count(first + 1), bag);
  return bag ? call.attempt([&] { move_items(call.world, move); }) : call.give(false);
}

int list_items(const LuaCall& call, BagHandle bag) {
  if (!bag) return call.give(Map<std::int64_t>());
  call.sandbox.charge(std::ssize(call.world[bag]) * kCostOfEntry);
  return call.give(contents_of(call.world, bag));
}

int carried_total(const LuaCall& call) {
  const std::string property = call.name(1);
  const std::vector<Entry> entries = entries_in(call.world, call.own_bag());
  call.sandbox.charge(std::ssize(entries) * kCostOfEntry);
  Decimal total;
  for (const Entry& entry : entries) {
    const ItemDef& item = call.world[entry.item];
    const std::optional<Decimal> amount = item.amount_of(property);
    if (!amount || (Decimal::largest() - total).fits(*amount) < entry.count) {
      throw Error(ErrorCode::invalid,
                  fmt::format("{} of {} cannot be summed: it must be a number, 0 or more",
                              quote(property), quote(item.id)));
    }
    total = total + *amount * entry.count;
  }
  return call.give(total);
}

int item_info(const LuaCall& call) {
  return call.give(call.world.content().project().find<Item>(call.text(1)));
}

int item_property(const LuaCall& call) {
  const Map<FreeValue>& properties = call.world[call.item(1)].properties;
  const auto found = properties.find(call.text(2));
  return call.give(found == properties.end() ? FreeValue() : found->second);
}

int items_in_category(const LuaCall& call) {
  const Project& project = call.world.content().project();
  const std::string category = spelling_in(project, kCategories, call.name(1));
  if (!project.defines(kCategories, category))
    throw Error(ErrorCode::not_found, project.no_such(kCategories, category));
  std::vector<std::string> ids;
  for (const Record& item : project.users_of(kCategories, category))
    ids.push_back(id_in(item.key()));
  return call.give(ids);
}

std::optional<Entry> worn_in_slot(const LuaCall& call) {
  const Project& project = call.world.content().project();
  const std::string slot = spelling_in(project, kSlots, call.name(1));
  if (!project.defines(kSlots, slot))
    throw Error(ErrorCode::not_found, project.no_such(kSlots, slot));
  return worn_in(call.world, call.actor, slot);
}

int unequip_item(const LuaCall& call) {
  const std::optional<Entry> worn = worn_in_slot(call);
  return worn ? call.attempt([&] { unequip(call.world, call.actor, *worn); }) : call.give(false);
}

int equipped(const LuaCall& call) {
  const std::optional<Entry> worn = worn_in_slot(call);
  return call.give(worn ? std::optional(call.world[worn->item].id) : std::nullopt);
}

template <void (*Action)(World&, ActorHandle, const Entry&)>
int with_owned_item(const LuaCall& call) {
  const ItemHandle item = call.item(1);
  return call.attempt(
      [&] { Action(call.world, call.actor, owned_entry(call.world, call.actor, item)); });
}

int create_bag(const LuaCall& call) {
  find_or_add_bag(call.world, call.name(1));
  return 0;
}

int move_item(const LuaCall& call) {
  const ItemHandle item = call.item(3);
  const std::int64_t count = call.count(4);
  const BagHandle from = call.bag(1);
  const BagHandle to = call.bag(2);
  const Move move{
      .item = item, .count = count, .cause = Cause::transfer, .from = {from}, .to = {to}};
  return call.attempt([&] { transfer(call.world, move); });
}

int open_container_screen(const LuaCall& call) {
  const std::string title = call.text(call.has(2) ? 2 : 1);
  open_container(call.world, call.actor, call.bag(1), title);
  return 0;
}

int after(const LuaCall& call) {
  const Tick delay = call.world.content().ticks(call.number(1, 0, kMaxSeconds));
  luaL_argcheck(call.lua, lua_type(call.lua, 2) == LUA_TSTRING, 2,
                "must be a function's name, so that it can be saved");
  ScriptTimer timer{.due = call.world.tick() + delay,
                    .script = call.sandbox.running_script(),
                    .function = call.name(2),
                    .argument = call.has(3) ? to_json(call.lua, 3, "the argument") : "null",
                    .actor = std::string(call.world[call.actor].name)};
  luaL_argcheck(call.lua, timer.argument.size() <= Constraints::kDefaultMaxLength, 3,
                "too large; keep it in state");
  luaL_argcheck(call.lua, call.sandbox.push_function(timer.script, timer.function.c_str()), 2,
                "this script has no global function of that name");
  add_script_timer(call.world, std::move(timer));
  return 0;
}

int cancel(const LuaCall& call) {
  const std::string function = call.name(1);
  return call.give(static_cast<std::int64_t>(
      std::erase_if(call.world.edit_memory().timers, [&](const ScriptTimer& timer) {
        return timer.script == call.sandbox.running_script() && timer.function == function;
      })));
}

int seeded_random(const LuaCall& call) {
  const bool two = call.has(2);
  const lua_Integer low = two ? luaL_checkinteger(call.lua, 1) : 1;
  const lua_Integer high = luaL_optinteger(call.lua, two ? 2 : 1, 1);
  luaL_argcheck(call.lua, low <= high, two ? 2 : 1, "interval is empty");
  RandomStream random = call.world.random("script");
  if (call.has(1)) {
    lua_pushinteger(call.lua, random.between(low, high));
  } else {
    lua_pushnumber(call.lua, random.fraction());
  }
  return 1;
}

int damage(const LuaCall& call) {
  const double amount = call.number(1, 0, kMaxAmount);
  const std::string kind = call.has(2) ? call.text(2) : std::string(kDamageKinds[0]);
  luaL_argcheck(call.lua, std::ranges::count(kDamageKinds, kind) != 0, 2, "not a damage kind");
  return call.give(hit(call.world, {.actor = call.actor}, kind, amount));
}

CurrencyHandle currency_of(const LuaCall& call, int index) {
  return call.has(index) ? call.world.content().currency(call.name(index))
                         : call.world.content().gold;
}

int add_balance(const LuaCall& call) {
  change_balance(call.world, call.actor, currency_of(call, 2), luaL_checkinteger(call.lua, 1));
  return 0;
}

int drop_loot_here(const LuaCall& call) {
  const auto table = call.world.content().project().get<LootTable>(call.text(1), {});
  call.sandbox.charge(table.rolls * (kCostOfApiCall + std::ssize(table.entries)));
  const Vec3 at =
      call.has(2) ? call.world[find_object(call.world, ObjectRef::named(call.name(2)), {})].position
                  : call.world[call.actor].position;
  return call.give(drop_loot(call.world, table, at));
}

int print_line(const LuaCall& call) {
  std::string text = call.text(1);
  call.sandbox.charge(std::ssize(text));
  call.world.emit(
      {.type = EventType::message, .actor = call.world[call.actor].name, .text = std::move(text)});
  return 0;
}

template <bool Open>
int show_inventory_screen(const LuaCall& call) {
  show_inventory(call.world, call.actor, Open);
  return 0;
}

struct FunctionBody {
  std::string_view name;
  int (*run)(const LuaCall&);
};

// The body of each function in script_api::kFunctions, in the same order.
constexpr auto kBodies = std::to_array<FunctionBody>({
    {"give_item", [](const LuaCall& call) { return give(call, call.own_bag(), 1); }},
    {"take_item", [](const LuaCall& call) { return take(call, call.own_bag(), 1); }},
    {"item_count",
     [](const LuaCall& call) {
       return call.give(holding(call.world, call.own_bag(), call.item(1)));
     }},
    {"has_item",
     [](const LuaCall& call) {
       return call.give(holding(call.world, call.own_bag(), call.item(1)) > 0);
     }},
    {"use_item", with_owned_item<use>},
    {"equip_item", with_owned_item<equip>},
    {"unequip_item", unequip_item},
    {"equipped", equipped},
    {"inventory", [](const LuaCall& call) { return list_items(call, call.own_bag()); }},
    {"carried_total", carried_total},
    {"item_info", item_info},
    {"item_property", item_property},
    {"items_in_category", items_in_category},
    {"open_inventory", show_inventory_screen<true>},
    {"close_inventory", show_inventory_screen<false>},
    {"create_bag", create_bag},
    {"give_to", [](const LuaCall& call) { return give(call, call.bag(1), 2); }},
    {"take_from", [](const LuaCall& call) { return take(call, call.bag_to_read(1), 2); }},
    {"move_item", move_item},
    {"bag_items", [](const LuaCall& call) { return list_items(call, call.bag_to_read(1)); }},
    {"open_container", open_container_screen},
    {"close_container",
     [](const LuaCall& call) {
       close_container(call.world, call.actor);
       return 0;
     }},
    {"after", after},
    {"cancel", cancel},
    {"tick", [](const LuaCall& call) { return call.give(call.world.tick()); }},
    {"actor", [](const LuaCall& call) { return call.give(call.world[call.actor].name); }},
    {"object_id",
     [](const LuaCall& call) {
       return call.give(std::to_string(
           call.world[find_object(call.world, ObjectRef::named(call.name(1)), {})].id));
     }},
    {"health", [](const LuaCall& call) { return call.give(call.world[call.actor].vitals.health); }},
    {"damage", damage},
    {"balance",
     [](const LuaCall& call) {
       return call.give(call.world[call.actor].balance(currency_of(call, 1)));
     }},
    {"add_balance", add_balance},
    {"stat",
     [](const LuaCall& call) { return call.give(stats_of(call.world, call.actor)[call.name(1)]); }},
    {"drop_loot", drop_loot_here},
    {"seeded_random", seeded_random},
    {"print_line", print_line},
});

static_assert(std::ranges::equal(kBodies, script_api::kFunctions, {}, &FunctionBody::name,
                                 &script_api::FunctionDeclaration::name),
              "each body needs a row in script_api/api_table.h, in the same order");

// Lua calls this for every function of the API. Its upvalues are the context and the row number.
int dispatch(lua_State* lua) {
  const auto& context = *static_cast<const ApiContext*>(lua_touserdata(lua, lua_upvalueindex(1)));
  const auto row = static_cast<std::size_t>(lua_tointeger(lua, lua_upvalueindex(2)));
  if (context.world == nullptr)
    return luaL_error(lua, "there is no game while a script loads; do this in start()");
  context.sandbox.charge(kCostOfApiCall);
  try {
    return kBodies.at(row).run({lua, context.sandbox, *context.world, context.actor});
  } catch (const Error& error) {
    // A limit can be hit halfway through a move, so the script must not carry on.
    if (error.code == ErrorCode::too_large) context.sandbox.abort(error.message);
    return luaL_error(lua, "%s: %s", script_api::kFunctions.at(row).name, error.message.c_str());
  }
}

}  // namespace

void install_api(lua_State* lua, ApiContext& context) {
  for (std::size_t index = 0; index < script_api::kFunctions.size(); ++index) {
    lua_pushlightuserdata(lua, &context);
    lua_pushinteger(lua, static_cast<lua_Integer>(index));
    lua_pushcclosure(lua, dispatch, 2);
    lua_setglobal(lua, script_api::kFunctions.at(index).name);
  }
}

}  // namespace satchel::script
