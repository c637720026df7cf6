#include "analysis/model/script_effects.h"

#include "script_api/declaration.h"

namespace satchel::analysis {
namespace {

struct LuaToken {
  enum class Kind : std::uint8_t { word, text, sign };

  Kind kind{};
  std::string_view spelling;  // Of text, without its quotes.

  bool is(std::string_view sign) const { return kind == Kind::sign && spelling == sign; }
  bool is_any_of(std::string_view signs) const {
    return kind == Kind::sign && signs.find(spelling) != std::string_view::npos;
  }
};

// Enough of Lua's grammar to tell words from text and comments.
class LuaLexer {
 public:
  explicit LuaLexer(std::string_view source) : rest_(source) {}

  std::vector<LuaToken> tokens() {
    std::vector<LuaToken> found;
    while (!rest_.empty()) {
      if (rest_.starts_with("--")) {
        take(2);
        if (!long_bracket()) take(rest_.find('\n'));
      } else if (const auto text = long_bracket()) {
        found.push_back({LuaToken::Kind::text, *text});
      } else if (rest_.front() == '"' || rest_.front() == '\'') {
        found.push_back({LuaToken::Kind::text, quoted()});
      } else if (is_in_word(rest_.front())) {
        found.push_back({LuaToken::Kind::word,
                         take(std::ranges::find_if_not(rest_, is_in_word) - rest_.begin())});
      } else if (const std::string_view sign = take(1); sign.front() > ' ') {
        found.push_back({LuaToken::Kind::sign, sign});
      }
    }
    return found;
  }

 private:
  static bool is_in_word(char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '_';
  }

  std::string_view take(std::size_t size) {
    const std::string_view taken = rest_.substr(0, size);
    rest_.remove_prefix(taken.size());
    return taken;
  }

  std::optional<std::string_view> long_bracket() {
    const std::size_t second = rest_.starts_with('[') ? rest_.find_first_not_of('=', 1) : 0;
    if (second == 0 || second == std::string_view::npos || rest_[second] != '[')
      return std::nullopt;
    take(second + 1);
    const std::string_view text = take(rest_.find(']' + std::string(second - 1, '=') + ']'));
    take(second + 1);
    return text;
  }

  std::string_view quoted() {
    const char quote = take(1).front();
    std::size_t size = 0;
    while (size < rest_.size() && rest_[size] != quote) size += rest_[size] == '\\' ? 2 : 1;
    const std::string_view text = take(size);
    take(1);
    return text;
  }

  std::string_view rest_;
};

using CallArgument = std::span<const LuaToken>;

// Splits the arguments of the call that these tokens begin. Returns nothing if they are not a call,
// as when the function is passed to another.
std::optional<std::vector<CallArgument>> arguments_in(std::span<const LuaToken> tokens) {
  if (!tokens.empty() && tokens.front().kind == LuaToken::Kind::text) return {{tokens.first(1)}};
  if (tokens.empty() || !tokens.front().is("(")) return std::nullopt;
  std::vector<CallArgument> arguments;
  std::size_t start = 1;
  for (std::size_t index = 1, depth = 1; index < tokens.size() && depth > 0; ++index) {
    if (depth == 1 && tokens[index].is_any_of(",)")) {
      arguments.push_back(tokens.subspan(start, index - start));
      start = index + 1;
    }
    if (tokens[index].is_any_of("({[")) ++depth;
    if (tokens[index].is_any_of(")}]")) --depth;
  }
  return arguments;
}

using script_api::FunctionDeclaration;
using script_api::ItemEffect;

// Returns the item, currency or loot table that a call names, if it is written as a plain string.
std::optional<std::string> name_passed(const FunctionDeclaration& function,
                                       const std::vector<CallArgument>& arguments) {
  if (function.effect_argument() >= arguments.size()) {
    if (function.effect.kind == ItemEffect::Kind::changes_balance) return std::string(kGold);
    return std::nullopt;
  }
  const CallArgument argument = arguments[function.effect_argument()];
  const bool is_literal = argument.size() == 1 && argument.front().kind == LuaToken::Kind::text &&
                          argument.front().spelling.find_first_of("\\\n") == std::string_view::npos;
  return is_literal ? std::optional(std::string(argument.front().spelling)) : std::nullopt;
}

bool is_unsigned_number(CallArgument argument) {
  return argument.size() == 1 && argument.front().kind == LuaToken::Kind::word &&
         parse_integer(argument.front().spelling);
}

// `rest` is the tokens that follow the function's name.
void note_call(const FunctionDeclaration& function, std::span<const LuaToken> rest,
               const Project& project, ScriptEffects& effects) {
  const ItemEffect::Kind kind = function.effect.kind;
  if (kind == ItemEffect::Kind::none) return;
  const auto arguments = arguments_in(rest);
  const std::optional<std::string> name =
      arguments ? name_passed(function, *arguments) : std::nullopt;
  const auto note = [&](Goods& goods) {
    if (!name) {
      goods.everything = true;
    } else if (kind == ItemEffect::Kind::changes_balance) {
      goods.named.insert(Resource::balance(*name));
    } else if (const std::optional<Item> item = project.find<Item>(*name)) {
      goods.named.insert(Resource::of(*item));
    }
  };
  switch (kind) {
    case ItemEffect::Kind::none:
      break;
    case ItemEffect::Kind::gives_item:
      note(effects.gives);
      break;
    case ItemEffect::Kind::takes_item:
      note(effects.takes);
      break;
    case ItemEffect::Kind::moves_item:
      note(effects.gives);
      note(effects.takes);
      break;
    case ItemEffect::Kind::changes_balance:
      note(effects.gives);
      if (!arguments || arguments->empty() || !is_unsigned_number(arguments->front()))
        note(effects.takes);
      break;
    case ItemEffect::Kind::rolls_loot:
      if (name) {
        effects.rolls.insert(*name);
      } else {
        effects.gives.everything = true;
      }
      break;
  }
}

}  // namespace

ScriptEffects ScriptEffects::of(const Script& script, const Project& project) {
  ScriptEffects effects{script.id};
  const std::vector<LuaToken> tokens = LuaLexer(script.source).tokens();
  for (std::size_t index = 0; index < tokens.size(); ++index) {
    if (tokens[index].kind != LuaToken::Kind::word) continue;
    const std::string_view word = tokens[index].spelling;
    if (word == "_G" || word == "_ENV") {
      // Through these tables, a script can call any function by a name that it computes.
      effects.gives.everything = true;
      effects.takes.everything = true;
    } else if (const FunctionDeclaration* function = script_api::find_function(word)) {
      note_call(*function, std::span(tokens).subspan(index + 1), project, effects);
    }
  }
  return effects;
}

}  // namespace satchel::analysis
