#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace satchel::cli {

class Invocation;

// An option ("--junit") or a positional argument ("PATH").
struct Argument {
  enum class Takes : std::uint8_t { nothing, one, one_or_none, many, any };

  std::string_view name;
  std::string_view value_name;
  std::string help;
  Takes takes;
  std::vector<std::string_view> choices;  // The values that a shell offers to complete it with.
};

inline Argument flag(std::string_view name, std::string_view help) {
  return {name, "", std::string(help), Argument::Takes::nothing};
}
inline Argument option(std::string_view name, std::string_view value_name, std::string_view help) {
  return {name, value_name, std::string(help), Argument::Takes::one_or_none};
}
inline Argument repeatable(std::string_view name, std::string_view value_name,
                           std::string_view help) {
  return {name, value_name, std::string(help), Argument::Takes::many};
}
inline Argument positional(std::string_view name, std::string_view help,
                           Argument::Takes takes = Argument::Takes::one) {
  return {name, "", std::string(help), takes};
}
// Gives an argument a fixed list of values. If it has no help, the list becomes its help.
Argument one_of(std::vector<std::string_view> choices, Argument argument);
// For the verbs that send an Invocation::request.
inline Argument if_revision_option() {
  return option("--if-revision", "N", "Refuse unless the project is at this revision");
}

// Verbs are data, so that only arguments.cpp has to compile the option parser.
struct Verb {
  std::string_view name;
  std::string_view summary;
  std::vector<Argument> arguments;
  std::string_view examples;
  int (*run)(Invocation&);  // Returns the exit status, or throws an Error.
  // Returns extra text for --help, which may depend on the arguments given.
  std::string (*more_help)(Invocation&) = nullptr;
  std::vector<std::string_view> formats{"text", "json"};  // For --format.
};

// From the files in verbs/.
Verb init_verb();
Verb import_verb();
Verb export_verb();
Verb command_verb();
Verb batch_verb();
Verb run_verb();
Verb undo_verb();
Verb redo_verb();
Verb history_verb();
Verb test_verb();
Verb record_verb();
Verb replay_verb();
Verb watch_verb();
Verb daemon_verb();
Verb status_verb();
Verb backup_verb();
Verb check_verb();
Verb diff_verb();
Verb merge_verb();
Verb sweep_verb();
Verb conform_verb();
Verb ui_verb();
Verb play_verb();
Verb items_verb();
Verb completion_verb();

// The options that every verb takes.
std::vector<Argument> global_options();
// Every verb, in the order in which the help lists them.
const std::vector<Verb>& all_verbs();

}  // namespace satchel::cli
