#include <fmt/format.h>

#include "base/text/text.h"
#include "cli/arguments/invocation.h"
#include "cli/arguments/verb.h"
#include "protocol/dispatch/command.h"

namespace satchel::cli {
namespace {

// Both scripts ask the program for the choices, so they never go out of date. If it gives none,
// they offer file names.
constexpr std::string_view kBash = R"sh(_satchel() {
  mapfile -t COMPREPLY < <(printf '%s\n' "${COMP_WORDS[@]:1:COMP_CWORD}" | "$1" completion bash --words)
}
complete -o default -F _satchel satchel
)sh";

constexpr std::string_view kZsh = R"sh(#compdef satchel
_satchel() {
  local -a choices
  choices=(${(f)"$(print -rl -- "${(@)words[2,CURRENT]}" | $words[1] completion zsh --words)"})
  if (( $#choices )); then compadd -a choices; else _files; fi
}
if [[ $funcstack[1] == _satchel ]]; then _satchel "$@"; else compdef _satchel satchel; fi
)sh";

using Candidates = std::vector<std::string_view>;

// What the words that are already typed imply about the next one.
struct TypedSoFar {
  const Verb* verb = nullptr;
  std::vector<Argument> arguments = global_options();
  std::optional<Argument> awaited;  // An option whose value comes next.
  std::size_t positionals = 0;

  void take(std::string_view word) {
    if (word == "=" || std::exchange(awaited, std::nullopt)) return;  // Bash splits at =.
    if (word.starts_with("--")) {
      const auto option = std::ranges::find(arguments, word, &Argument::name);
      if (option != arguments.end() && option->takes != Argument::Takes::nothing) awaited = *option;
    } else if (verb != nullptr) {
      ++positionals;
    } else if (const auto found = std::ranges::find(all_verbs(), word, &Verb::name);
               found != all_verbs().end()) {
      verb = &*found;
      std::ranges::copy(verb->arguments, std::back_inserter(arguments));
    }
  }

  Candidates choices_for(std::string_view typed) const {
    if (awaited && awaited->name == "--format" && verb != nullptr) return verb->formats;
    if (awaited) return awaited->choices;
    Candidates choices;
    if (typed.starts_with('-')) {
      choices.emplace_back("--help");
      std::ranges::transform(arguments, std::back_inserter(choices), &Argument::name);
    } else if (verb == nullptr) {
      std::ranges::transform(all_verbs(), std::back_inserter(choices), &Verb::name);
    } else if (verb->name == "command" && positionals == 0) {
      std::ranges::transform(protocol::all_commands(), std::back_inserter(choices),
                             &protocol::Command::name);
    } else if (positionals == 0 && !verb->arguments.empty() &&
               !verb->arguments.front().name.starts_with('-')) {
      return verb->arguments.front().choices;
    }
    return choices;
  }
};

void complete(const Console& out, std::string_view lines) {
  if (lines.ends_with('\n')) lines.remove_suffix(1);
  const Candidates words = split(lines, "\n");
  TypedSoFar progress;
  for (const std::string_view word : std::span(words).first(words.size() - 1)) progress.take(word);
  for (const std::string_view choice : progress.choices_for(words.back())) {
    if (choice.starts_with(words.back())) out.raw_line(choice);
  }
}

int run_completion(Invocation& invocation) {
  const std::string_view script =
      invocation.choice("SHELL", {"bash", "zsh"}) == "bash" ? kBash : kZsh;
  if (invocation.has("--words")) {
    complete(invocation.out, read_standard_input());
  } else {
    invocation.show(protocol::Reply::of_result(encode(Map<std::string_view>{{"script", script}})),
                    [&](Value /*reply*/) { invocation.out.raw(script); });
  }
  return 0;
}

}  // namespace

Verb completion_verb() {
  return {"completion",
          "Print a script that makes Tab complete satchel's arguments",
          {one_of({"bash", "zsh"}, positional("SHELL", "")),
           flag("--words", "For that script: complete the words on standard input")},
          "source <(satchel completion bash)\nsatchel completion zsh > ~/.zfunc/_satchel",
          run_completion};
}

}  // namespace satchel::cli
