#include <fmt/format.h>

#include "tests/support.h"

namespace satchel::testing {
namespace {

// The player stands on a gem, so play.interact runs the script's on_item.
class Sandbox : public ::testing::Test {
 protected:
  void start(std::string_view source) {
    project_.call("item.upsert", R"({"preset": "gem"})");
    project_.call("scene.batch", R"({"objects": [{"id": 1, "pickup": {"item": "gem"}}]})");
    project_.call("script.set",
                  fmt::format(R"({{"name": "world", "source": {}}})", encode(source)));
    project_.call("play.start");
  }

  std::string state_after(std::string_view body) {
    start(fmt::format("function on_item() {} end", body));
    project_.call("play.interact");
    return project_.call("play.state", "{}", "/script");
  }

  std::string refusal_of(std::string_view source) {
    start(source);
    const std::string before = project_.call("play.state");
    const Error error = error_of([&] { project_.call("play.interact"); });
    EXPECT_EQ(error.code, ErrorCode::script_error) << source;
    EXPECT_EQ(project_.call("play.state"), before) << source;
    return error.message;
  }

  Driver project_;
};

TEST_F(Sandbox, NothingReachesOutside) {
  EXPECT_EQ(state_after("for _, name in ipairs{'io', 'os', 'debug', 'package', 'require', 'load', "
                        "'loadfile', 'dofile', "
                        "'coroutine', 'collectgarbage'} do state[name] = _G[name] and true end "
                        "state.dump = string.dump and true; state.meta = getmetatable('') or "
                        "getmetatable(_G) or nil"),
            "{}");
  EXPECT_EQ(
      project_.attempt("script.set", R"({"name": "b", "source": "\u001bLua"})").error.value().code,
      ErrorCode::invalid);
}

TEST_F(Sandbox, AnErrorNamesScriptAndLineAndLeavesNothingHalfDone) {
  EXPECT_EQ(
      refusal_of(
          "function on_item()\n  state.x = 1; give_to('box', 'gem')\n  give_item('gme')\nend"),
      R"(world:3: give_item: there is no item "gme"; did you mean "gem"?)");
  EXPECT_TRUE(contains(refusal_of("function on_item()\n\n\n  return nil + 1\nend"),
                       "world:4: attempt to perform arithmetic"));
  EXPECT_EQ(refusal_of("function on_item() error(404) end"), "world:1: 404");
  EXPECT_TRUE(contains(refusal_of("function on_item() table.insert(nil, 1) end"), "'insert'"));
  EXPECT_TRUE(contains(error_of([&] { start("\nif then"); }).message, "world:2:"));
  EXPECT_TRUE(contains(error_of([&] { start("give_item('gem')"); }).message, "do this in start()"));
}

TEST_F(Sandbox, PcallCannotSwallowALimit) {
  for (const auto& [body, cause] :
       {std::pair("while true do pcall(function() while true do end end) end", "instructions"),
        {"xpcall(function() while true do end end, function() return 1 end)", "instructions"},
        {"pcall(function() local s = 'x' while true do s = s .. s end end)", "memory"},
        {"local t = {} while true do table.insert(t, 1, 0) end", "instructions"},
        {"pcall(string.rep, '', 1 << 60)", "instructions"},
        {"pcall(table.move, {}, 1, 1 << 60, 1)", "instructions"},
        {"pcall(string.find, ('a'):rep(50000), '.-.-.-.-b')", "instructions"},
        {"pcall(string.match, ('a'):rep(300), '(%w+)%s*(%w+)%s*(%w+)%s*(%w+)=')", "instructions"},
        {"table.concat(setmetatable({}, {__index = table.concat}), '', 1, 1 << 60)",
         "instructions"},
        {"local s = ('x'):rep(100000) while utf8.len(s) do end", "instructions"},
        {"if not take_item('gem') then give_item('gem') end", "causes itself"}}) {
    EXPECT_TRUE(contains(refusal_of(fmt::format("function on_item() {} end", body)), cause))
        << body;
  }
  EXPECT_EQ(state_after("state.ok = pcall(error, 'mine')"), R"({"ok":false})");
}

TEST_F(Sandbox, OrderAndTextAreTheSameOnEveryRun) {
  EXPECT_EQ(state_after("local t = {b = 1, a = 1, [10] = 1, [2] = 1, [true] = 1}; state.keys = '' "
                        "for k in pairs(t) do state.keys = state.keys .. tostring(k) end "
                        "for k in next, t do state.keys = state.keys .. tostring(k) end "
                        "state.text = ('%s'):format({}) .. tostring(print)"),
            R"({"keys":"210abtrue210abtrue","text":"tablefunction"})");
  EXPECT_EQ(state_after("local t = {} for i = 1, 300 do t[i] = {i % 3, i} end table.sort(t, "
                        "function(a, b) return a[1] < b[1] end) "
                        "state.ends = {t[1][2], t[2][2], t[300][2]}"),
            R"({"ends":[3,6,299]})");
  EXPECT_EQ(state_after("local base = {__tostring = print}; base.__index = base "
                        "state.text = tostring(setmetatable({}, setmetatable({}, base)))"),
            R"({"text":"table"})");
  const std::string_view rolls =
      "state.r = {math.random(1000000), math.random(-5, 5), math.random()}";
  const std::string first = state_after(rolls);
  EXPECT_EQ(state_after(rolls), first);
  project_.call("play.start", R"({"seed": 1})");
  project_.call("play.interact");
  EXPECT_NE(project_.call("play.state", "{}", "/script"), first);
}

// Lua's own # does not give the same for these three.
TEST_F(Sandbox, TheLengthOfAListWithHolesDependsOnItsContentAlone) {
  for (const std::string_view making : {"t = {1, nil, 3, 4}", "t = {[4] = 4, [3] = 3, [1] = 1}",
                                        "t = {} for i = 1, 4 do t[i] = i end t[2] = nil"}) {
    const auto after = [&](std::string_view work) {
      return state_after(fmt::format("local {} {}", making, work));
    };
    EXPECT_EQ(after("state.n = {#t, rawlen(t), select('#', table.unpack(t)), table.concat(t)}"),
              R"({"n":[1,1,1,"1"]})");
    EXPECT_EQ(after("table.insert(t, 2) state.t = t"), R"({"t":[1,2,3,4]})");
    EXPECT_EQ(after("table.insert(t, 1, 0) state.t = t"), R"({"t":[0,1,3,4]})");
    EXPECT_EQ(after("state.got = table.remove(t) state.t = t"),
              R"({"got":1,"t":{"[3]":3,"[4]":4}})");
    EXPECT_EQ(after("table.sort(t) state.t = t"), R"({"t":{"[1]":1,"[3]":3,"[4]":4}})");
  }
}

TEST_F(Sandbox, TheLengthOperatorKeepsItsMeaningEverywhereElse) {
  EXPECT_EQ(state_after(R"lua(
      local t = {list = {1, 2, 3}} -- It's a # in a comment.
      --[==[ ]] " ]==]
      local function size(of) return#of end
      state.n = {-#t.list, 2^#t.list, #t.list*2, #{}, #"a\"#"+#'\\', size(t.list), t.list[#t.list]}
      state.text = "#" .. '#' .. [=[]]#]=] ..#t.list
      for n = 0, 70 do
        local list = {}
        for i = 1, n do list[#list + 1] = i end
        assert(#list == n)
      end
      local sparse = {[math.maxinteger] = 1}
      for bit = 0, 62 do sparse[1 << bit] = 1 end
      assert(#sparse == math.maxinteger and not getmetatable(true))
      )lua"),
            R"({"n":[-3,8,6,0,4,3,3],"text":"##]]#3"})");
  EXPECT_EQ(refusal_of("function on_item()\n  return #state.absent\nend"),
            "world:2: attempt to get length of a nil value");
  EXPECT_TRUE(contains(refusal_of("function on_item() return 2 ^ true end"), "arithmetic"));
}

TEST_F(Sandbox, WhatASaveWouldLoseIsRefused) {
  for (const auto& [source, cause] :
       {std::pair("function on_item() count = 1 end",
                  "world:1: a save would lose the global 'count'"),
        {"local count = 0 function on_item() count = count + 1 end", "changed 'count'"},
        {"seen = {deep = {}} function on_item() seen.deep.x = 1 end", "changed 'seen'"},
        {"function on_item() rawset(_G, 'x', 1) end", "a save would lose"},
        {"function on_item() state.a = {f = print} end", "state.a.f is a function"},
        {"function on_item() state.a = {}; state.b = state.a end",
         "state.b is a table that is also kept elsewhere"},
        {"function on_item() state.n = 0/0 end", "not a finite number"},
        {"function on_item() after(1, function() end) end", "must be a function's name"},
        {"function on_item() setmetatable({}, {__gc = print}) end", "__gc is not available"}}) {
    EXPECT_TRUE(contains(refusal_of(source), cause)) << source;
  }
}

TEST_F(Sandbox, OrdinaryPatternsAndWalksAreWithinTheLimits) {
  EXPECT_EQ(
      state_after("local line = 'name = sword, price = 120, text = ' .. ('a fine blade '):rep(20) "
                  "state.price = select(2, line:match('^name%s*=%s*(%w+),%s*price%s*=%s*(%d+)')) "
                  "local t = {} for i = 1, 2000 do t['k' .. i] = i end state.sum = 0 "
                  "for k, v in next, t do state.sum = state.sum + v; t[k] = nil end"),
      R"({"price":"120","sum":2001000})");
  EXPECT_EQ(
      state_after(
          "state.last = ('0123456789,'):rep(6):match('^' .. ('[^,]*,'):rep(5) .. '([^,]*),$') "
          "state.trimmed = #(' ' .. ('x'):rep(2000)):match('^%s*(.-)%s*$')"),
      R"({"last":"0123456789","trimmed":2000})");
}

TEST_F(Sandbox, EachHookIsCheckedByItselfAndBlamedByName) {
  project_.call("script.set", R"({"name": "z", "source": "function on_item() end"})");
  EXPECT_TRUE(contains(refusal_of("local n = 0\nfunction on_item() n = n + 1 end"),
                       "world:2: a hook changed 'n'"));
  EXPECT_TRUE(contains(
      error_of([&] {
        start("state.quest = {} local quest = state.quest function start() return quest end");
      }).message,
      "'quest' keeps a table from inside state"));
  start(
      "local on = false function start() after(1, 'flip') end function flip() on = not on; "
      "after(1, 'flip') end");
  EXPECT_EQ(project_.attempt("play.step", R"({"seconds": 2})").error.value().code,
            ErrorCode::script_error);
}

TEST_F(Sandbox, StateComesBackExactlyAfterALoad) {
  start(
      "local kept = state\nstate.loaded = 1\n"
      "function start() state = {loaded = kept.loaded, whole = 2, float = 2.0, [12] = 'n', "
      "['[12]'] = 's', list = {1, {}}} end\n"
      "function on_item() state.seen = table.concat({kept.loaded, kept.whole, kept.float, "
      "kept[12], kept['[12]'], #kept.list}, ' ') end");
  project_.call("play.save", R"({"name": "s"})");
  project_.call("play.load", R"({"name": "s"})");
  project_.call("play.interact");
  EXPECT_EQ(project_.call("play.state", "{}", "/script/seen"), R"("1 2 2.0 n s 2")");
}

}  // namespace
}  // namespace satchel::testing
