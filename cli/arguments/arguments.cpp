#include "cli/arguments/arguments.h"

#include <fmt/format.h>

#include <CLI/CLI.hpp>

#include "base/text/text.h"
#include "base/version.h"

namespace satchel::cli {
namespace {

using Takes = Argument::Takes;

constexpr std::string_view kExamples = R"(satchel import items.csv
satchel command scene.add --json '{"value": {"position": [1, 0], "pickup": {"item": "herb"}}}'
satchel test scenarios --junit report.xml
satchel undo)";

constexpr std::string_view kExitStatus =
    "Exit status: 0 done; 1 refused, or checks failed; 2 wrong usage; 3 something cannot be "
    "reached.";

std::string examples(std::string_view lines) {
  return "Examples:\n  " + replace_all(lines, "\n", "\n  ");
}

// Values are kept as text and converted by Invocation: CLI11 reads 010 as 8 and wraps -1.
void declare(CLI::App& app, const Argument& argument) {
  const std::string name(argument.name);
  const std::string& help = argument.help;
  if (argument.takes == Takes::nothing) {
    app.add_flag(name, help)->disable_flag_override();
    return;
  }
  CLI::Option* option =
      app.add_option(name, CLI::callback_t(), help)->type_name(std::string(argument.value_name));
  const bool repeats = argument.takes == Takes::many || argument.takes == Takes::any;
  if (repeats) option->multi_option_policy(CLI::MultiOptionPolicy::TakeAll);
  if (name.starts_with("--")) return;
  option->required(argument.takes == Takes::one || argument.takes == Takes::many);
  if (repeats) option->expected(1, -1)->allow_extra_args();
}

// Prepares the words for CLI11, which takes them in reverse order. It would also split a positional
// such as [1,2] in two, so each word after -- gets a NUL at its end, which collect() removes.
std::vector<std::string> for_parser(std::span<char*> words) {
  std::vector<std::string> given(words.begin() + 1, words.end());
  for (auto word = std::ranges::find(given, "--"); word != given.end(); ++word) {
    if (word->starts_with('[')) word->push_back('\0');
  }
  std::ranges::reverse(given);
  return given;
}

void collect(const CLI::App& app, Invocation& invocation) {
  for (const CLI::Option* option : app.get_options()) {
    std::vector<std::string> values = option->results();
    for (std::string& value : values) std::erase(value, '\0');
    if (!values.empty()) invocation.set(option->get_name(), std::move(values));
  }
}

std::string explain(const CLI::App& app, const CLI::ParseError& error, const Verb* verb,
                    const std::vector<Verb>& verbs) {
  const std::vector<std::string> unknown = app.remaining(true);
  const std::string see =
      fmt::format("see `satchel {}--help`", verb != nullptr ? fmt::format("{} ", verb->name) : "");
  if (unknown.empty())
    return fmt::format("{}; {}", verb != nullptr ? error.what() : "say what to do", see);
  Suggestion suggestion(unknown.front());
  for (const CLI::Option* option : app.get_options()) suggestion.consider(option->get_name());
  for (const Verb& known : verbs) {
    if (verb == nullptr) suggestion.consider(known.name);
    if (verb != &known) continue;
    for (const Argument& argument : known.arguments) suggestion.consider(argument.name);
  }
  return fmt::format("{} was not expected{} ({})", quote(unknown.front()), suggestion.hint(), see);
}

}  // namespace

const Verb* parse_arguments(std::span<char*> words, const std::vector<Verb>& verbs,
                            Invocation& invocation) {
  CLI::App app(
      "Satchel holds a game's items, inventory rules and scene pickups, and plays them headless.",
      "satchel");
  app.footer(fmt::format("{}\n\n{}", examples(kExamples), kExitStatus));
  app.set_version_flag("--version", fmt::format("satchel {}", version()));
  app.require_subcommand(1);
  app.fallthrough();
  app.get_formatter()->label("SUBCOMMAND", "VERB");
  for (const Argument& argument : global_options()) declare(app, argument);
  for (const Verb& verb : verbs) {
    CLI::App& sub =
        *app.add_subcommand(std::string(verb.name), std::string(verb.summary))->group("Verbs");
    sub.footer(examples(verb.examples));
    for (const Argument& argument : verb.arguments) declare(sub, argument);
  }

  const Verb* chosen = nullptr;
  const auto gather = [&] {
    collect(app, invocation);
    for (const CLI::App* sub : app.get_subcommands()) {
      collect(*sub, invocation);
      chosen = &*std::ranges::find(verbs, sub->get_name(), &Verb::name);
    }
  };
  try {
    app.parse(for_parser(words));
  } catch (const CLI::CallForHelp&) {
    gather();
    const std::string more =
        chosen != nullptr && chosen->more_help != nullptr ? chosen->more_help(invocation) : "";
    fmt::print("{}{}", invocation.has("NAME") ? "" : app.help(), more);
    return nullptr;
  } catch (const CLI::CallForVersion& call) {
    fmt::print("{}\n", call.what());
    return nullptr;
  } catch (const CLI::ParseError& error) {
    gather();
    throw Error(ErrorCode::usage, explain(app, error, chosen, verbs));
  }
  gather();
  invocation.choice("--format", chosen->formats);
  return chosen;
}

}  // namespace satchel::cli
