#include "script_api/api_table.h"

#include <fmt/format.h>

#include <type_traits>

#include "analysis/model/script_effects.h"
#include "tests/support.h"

namespace satchel::testing {
namespace {

using analysis::Resource;
using analysis::ScriptEffects;

static_assert(!std::is_default_constructible_v<script_api::ItemEffect>,
              "a row of the table must not be able to leave out its effect");

TEST(LuaApiTable, ScriptsSeeEveryFunctionThatIsNotInternal) {
  std::string source = "function start()\n";
  for (const script_api::FunctionDeclaration& function : script_api::kFunctions) {
    source += fmt::format("assert(type({0}) == '{1}', '{0}')\n", function.name,
                          function.is_internal ? "nil" : "function");
  }
  Driver game;
  game.call("script.set", fmt::format(R"({{"name": "world", "source": {}}})",
                                      encode(source + "give_item('key') end")));
  game.call("item.upsert", R"({"value": {"id": "key"}})");
  game.call("play.start");
  EXPECT_TRUE(contains(game.call("play.state"), R"("key")"));
}

TEST(LuaApiTable, TheAnalysisReadsTheArgumentThatEachEffectNames) {
  Driver game;
  game.call("item.upsert", R"({"value": {"id": "key"}})");
  const auto effects_of = [&](std::string source) {
    return ScriptEffects::of({"world", std::move(source)}, game.snapshot());
  };
  const std::set<Resource> key{{Resource::Kind::item, "key"}};
  EXPECT_EQ(effects_of("give_to('chest', 'key')").gives.named, key);
  EXPECT_EQ(effects_of("take_from('chest', 'key')").takes.named, key);
  EXPECT_EQ(effects_of("use_item('key')").takes.named, key);
  EXPECT_EQ(effects_of("move_item('a', 'b', 'key')").gives.named, key);
  EXPECT_EQ(effects_of("move_item('a', 'b', 'key')").takes.named, key);
  EXPECT_TRUE(effects_of("has_item('key')").takes.named.empty());
  EXPECT_TRUE(effects_of("add_balance(5)").gives.has(Resource::balance(kGold)));
  EXPECT_FALSE(effects_of("add_balance(5)").takes.has(Resource::balance(kGold)));
  EXPECT_TRUE(effects_of("add_balance(-5, 'energy')").takes.has(Resource::balance(kEnergy)));
  EXPECT_TRUE(effects_of("drop_loot('boss')").rolls.contains("boss"));
  EXPECT_TRUE(effects_of("drop_loot(state.table)").gives.everything);
}

}  // namespace
}  // namespace satchel::testing
