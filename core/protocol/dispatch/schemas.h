#pragma once

#include "protocol/dispatch/command.h"

namespace satchel::protocol {

// A command as protocol.describe and the files in schemas/commands give it.
struct CommandDescription {
  std::string_view name;
  std::string_view summary;
  FreeValue example;
  FreeValue params;
  FreeValue result;

  static CommandDescription of(const Command& command);
  static void describe(Fields<CommandDescription>& fields);
};

}  // namespace satchel::protocol
