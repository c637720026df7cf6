#include "script_api/declaration.h"

#include <algorithm>

#include "script_api/api_table.h"

namespace satchel::script_api {
namespace {

constexpr bool effect_names_a_parameter(const FunctionDeclaration& function) {
  return function.effect.kind == ItemEffect::Kind::none ||
         function.effect_argument() < function.parameters.size();
}

static_assert(std::ranges::all_of(kFunctions, effect_names_a_parameter),
              "an effect must name one of its function's parameters");

}  // namespace

const FunctionDeclaration* find_function(std::string_view name) {
  for (const FunctionDeclaration& function : kFunctions) {
    if (name == function.name) return &function;
  }
  return nullptr;
}

const HookDeclaration* find_hook(sim::EventType event) {
  for (const HookDeclaration& hook : kHooks) {
    if (std::find(hook.events.begin(), hook.events.end(), event) != hook.events.end()) return &hook;
  }
  return nullptr;
}

}  // namespace satchel::script_api
