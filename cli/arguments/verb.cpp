#include "cli/arguments/verb.h"

#include "base/text/text.h"

namespace satchel::cli {

Argument one_of(std::vector<std::string_view> choices, Argument argument) {
  if (argument.help.empty()) argument.help = either(choices);
  argument.choices = std::move(choices);
  return argument;
}

std::vector<Argument> global_options() {
  return {option("--project", "FILE",
                 "A database (default satchel.db), or a manifest or an export to read (default "
                 "satchel.yaml, if there is no satchel.db)"),
          flag("--allow-stale", "Use the database even if its files are ahead of it"),
          option("--connect", "FILE", "Use the daemon that wrote this session file"),
          one_of({"text", "json"},
                 option("--format", "text|json", "With json, print one reply envelope"))};
}

const std::vector<Verb>& all_verbs() {
  static const std::vector<Verb> verbs{
      init_verb(),    import_verb(), export_verb(),  status_verb(), items_verb(),
      command_verb(), batch_verb(),  run_verb(),     undo_verb(),   redo_verb(),
      history_verb(), backup_verb(), test_verb(),    check_verb(),  diff_verb(),
      merge_verb(),   sweep_verb(),  conform_verb(), play_verb(),   ui_verb(),
      record_verb(),  replay_verb(), watch_verb(),   daemon_verb(), completion_verb()};
  return verbs;
}

}  // namespace satchel::cli
