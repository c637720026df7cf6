#include "protocol/dispatch/command.h"

#include <fmt/format.h>

#include "base/text/text.h"

namespace satchel::protocol {
namespace {

Commands gather() {
  Commands all;
  for (const auto family : {item_commands,           item_query_commands,
                            settings_commands,       scene_commands,
                            library_commands,        script_commands,
                            batch_commands,          history_commands,
                            project_commands,        import_commands,
                            file_commands,           check_commands,
                            play_session_commands,   play_time_commands,
                            play_action_commands,    play_equipment_commands,
                            play_bag_commands,       play_instance_commands,
                            play_alchemy_commands,   play_save_commands,
                            play_recording_commands, play_replication_commands,
                            play_view_commands}) {
    std::ranges::copy(family(), std::back_inserter(all));
  }
  return all;
}

}  // namespace

const Commands& all_commands() {
  static const Commands all = gather();
  return all;
}

const Command& find_command(std::string_view name) {
  const auto found = std::ranges::find(all_commands(), name, &Command::name);
  if (found != all_commands().end()) return *found;
  Suggestion suggestion(name);
  for (const Command& command : all_commands()) suggestion.consider(command.name);
  const std::string hint = suggestion.hint();
  throw Error(ErrorCode::unknown_command,
              fmt::format("there is no command {}{}", quote(name),
                          hint.empty() ? "; protocol.describe lists them" : hint));
}

}  // namespace satchel::protocol
