#include "protocol/dispatch/schemas.h"

#include "base/json/json.h"
#include "base/reflect/schema.h"

namespace satchel::protocol {

CommandDescription CommandDescription::of(const Command& command) {
  return {command.name,
          command.summary,
          {to_json(parse_json(std::string(command.example)).root())},
          {json_schema(command.params(), Direction::input)},
          {json_schema(command.result(), Direction::output)}};
}

void CommandDescription::describe(Fields<CommandDescription>& fields) {
  fields.add("name", &CommandDescription::name, "What a request calls it");
  fields.add("summary", &CommandDescription::summary, "What it does");
  fields.add("example", &CommandDescription::example, "Typical params");
  fields.add("params", &CommandDescription::params, "A JSON Schema");
  fields.add("result", &CommandDescription::result, "A JSON Schema");
}

}  // namespace satchel::protocol
