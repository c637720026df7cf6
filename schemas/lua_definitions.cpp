// Writes schemas/satchel.lua, which describes the Lua API to the Lua language server.
#include <fmt/format.h>

#include "base/text/text.h"
#include "model/records/domains.h"
#include "schemas/generated.h"
#include "script_api/api_table.h"

namespace satchel {
namespace {

constexpr std::string_view kLuaPreamble = R"(---@meta
-- Generated from core/script_api/api_table.h by `./run generate`.
-- What world scripts can call and define, for the Lua language server. Add this folder to
-- `workspace.library`. Functions act on the actor whose action caused the hook.

---@alias ItemId string
---@alias ObjectId string # An object's id as text, such as "12".
---@alias Bag string # An actor's name, "object:ID" or "object:NAME" for a container, or any other name.
)";

constexpr std::string_view kLuaState = R"(
---The one place for what must last: plain data, shared by all scripts, and saved with the game.
---@type table
state = {}
)";

std::string lua_damage_kinds() {
  std::string kinds;
  for (const std::string_view kind : kDamageKinds) {
    if (!kinds.empty()) kinds += '|';
    kinds += quote(kind);
  }
  return fmt::format("---@alias DamageKind {}\n", kinds);
}

// One line such as `---@param count? integer # 1 if left out.`
std::string lua_annotation(std::string_view tag, std::string_view first, std::string_view second,
                           std::string_view note) {
  std::string line = fmt::format("---@{} {}", tag, first);
  if (!second.empty()) line += fmt::format(" {}", second);
  if (!note.empty()) line += fmt::format(" # {}", note);
  return line + '\n';
}

std::string lua_stub(std::string_view name, std::string_view summary,
                     const script_api::LuaParameters& parameters,
                     const script_api::LuaResult& result) {
  std::string text = fmt::format("\n---{}\n", summary);
  std::string names;
  for (const script_api::LuaParameter& parameter : parameters) {
    text += lua_annotation("param", parameter.name, parameter.type, parameter.note);
    if (!names.empty()) names += ", ";
    names += parameter.name.substr(0, parameter.name.find('?'));
  }
  if (!result.type.empty()) text += lua_annotation("return", result.type, result.name, result.note);
  return text + fmt::format("function {}({}) end\n", name, names);
}

}  // namespace

GeneratedFiles lua_definitions() {
  std::string text = fmt::format("{}{}{}", kLuaPreamble, lua_damage_kinds(), kLuaState);
  for (const script_api::FunctionDeclaration& function : script_api::kFunctions) {
    if (!function.is_internal)
      text += lua_stub(function.name, function.summary, function.parameters, function.result);
  }
  text += "\n-- Hooks: define those that you need.\n";
  for (const script_api::HookDeclaration& hook : script_api::kHooks)
    text += lua_stub(hook.name, hook.summary, hook.parameters, {});
  return {{"schemas/satchel.lua", text}};
}

}  // namespace satchel
