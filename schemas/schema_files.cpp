#include <fmt/format.h>

#include "base/json/json.h"
#include "base/reflect/schema.h"
#include "cli/output/pretty_json.h"
#include "formats/mapping.h"
#include "model/project/project_file.h"
#include "protocol/dispatch/schemas.h"
#include "protocol/sessions/recording.h"
#include "scenario/scenario.h"
#include "schemas/generated.h"

namespace satchel {
namespace {

// `schema` is a JSON object; its members follow the heading.
std::string file_of(std::string_view title, std::string_view description, std::string_view schema) {
  const Document document = parse_json(fmt::format(
      R"({{"$schema": "https://json-schema.org/draft/2020-12/schema", "title": {}, "description": {}, {})",
      encode(title), encode(description), schema.substr(1)));
  return cli::pretty_json(cli::Console(), document.root());
}

// The schema of a record's input, with some of its properties replaced or added.
std::string with_properties(const Type& type, const Map<std::string>& replacements,
                            std::string_view more = {}) {
  const Document schema = parse_json(json_schema(type, Direction::input));
  std::vector<std::string> properties;
  for (const Value property : schema.root()["properties"]) {
    if (!replacements.contains(property.key()))
      properties.push_back(encode(property.key()) + ':' + to_json(property));
  }
  for (const auto& [name, replacement] : replacements)
    properties.push_back(encode(name) + ':' + replacement);
  return fmt::format(
      R"({{"type": "object", "properties": {{{}}}, "additionalProperties": false{}}})",
      fmt::join(properties, ","), more);
}

std::string command_file(const protocol::Command& command) {
  const protocol::CommandDescription described = protocol::CommandDescription::of(command);
  const bool needs_params = std::ranges::any_of(command.params().outline.fields, &Field::required);
  return file_of(
      command.name,
      fmt::format("{}. This validates a request; $defs/result validates its result.",
                  command.summary),
      with_properties(
          type_of<protocol::Request>(),
          {{"command", fmt::format(R"({{"const": "{}"}})", command.name)},
           {"params", R"({"anyOf": [{"$ref": "#/$defs/params"}, {"type": "null"}]})"}},
          fmt::format(R"(, "required": ["command"{}], "$defs": {{"params": {}, "result": {}}})",
                      needs_params ? R"(, "params")" : "", described.params.json,
                      described.result.json)));
}

// Only the keys, because a check may put a comparison in place of any value.
std::string keys_of(const Type& type, std::string_view description) {
  std::vector<std::string> keys;
  for (const Field& field : type.outline.fields) {
    const Outline& inner = field.type->outline.unwrapped();
    const std::string schema =
        inner.shape == Shape::record ? keys_of(*field.type->outline.element, field.description)
        : inner.shape == Shape::choice
            ? json_schema(*field.type, Direction::input)
            : fmt::format(R"({{"description": {}}})", encode(field.description));
    keys.push_back(encode(field.name) + ':' + schema);
  }
  return fmt::format(
      R"({{"description": {}, "properties": {{{}}}, "additionalProperties": false}})",
      encode(description), fmt::join(keys, ","));
}

std::string scenario_file() {
  const auto events = [](std::string_view description) {
    return fmt::format(
        R"({{"description": {}, "type": "array", "minItems": 1, "items": {{"$ref": "#/$defs/event"}}}})",
        encode(description));
  };
  Map<std::string> keys{
      {"expect", keys_of(protocol::find_command("play.state").result(), "Checks the play state")},
      {"session", R"({"description": "Which game an expect looks at", "type": "string"})"},
      {"result", R"({"description": "Checks the command's result", "type": "object"})"},
      {"events", events("These must happen, in this order")},
      {"no_events", events("None of these may happen")},
      {"include", R"({"description": "A file whose steps go here", "type": "string"})"}};
  std::vector<std::string_view> names;
  for (const protocol::Command& command : protocol::all_commands()) {
    names.push_back(command.name);
    keys[std::string(command.name)] =
        fmt::format(R"({{"description": {}, "anyOf": [{}, {{"type": "null"}}]}})",
                    encode(command.summary), json_schema(command.params(), Direction::input));
  }
  const std::string steps =
      fmt::format(R"({{"type": "array", "items": {{"anyOf": [{}, {{"enum": {}}}]}}}})",
                  with_properties(type_of<scenario::StepOptions>(), keys), encode(names));
  return with_properties(type_of<scenario::ScenarioFile>(), {{"steps", steps}},
                         fmt::format(R"(, "$defs": {{"event": {}}})",
                                     keys_of(type_of<sim::Event>(), "An event, or only its type")));
}

}  // namespace

GeneratedFiles schema_files() {
  GeneratedFiles files{
      {"schemas/reply.schema.json",
       file_of("Reply", "The envelope of every reply.",
               json_schema(type_of<protocol::Envelope>(), Direction::output))},
      {"schemas/project.schema.json",
       file_of("Project", "What satchel export writes.",
               json_schema(type_of<ProjectFile>(), Direction::input))},
      {"schemas/mapping.schema.json",
       file_of("Mapping", "What satchel import --map reads.",
               json_schema(type_of<formats::MapFile>(), Direction::input))},
      {"schemas/recording.schema.json",
       file_of("Recording", "What satchel record writes.",
               json_schema(type_of<protocol::Recording>(), Direction::input))},
      {"schemas/scenario.schema.json",
       file_of("Scenario", "What satchel test runs.", scenario_file())},
  };
  for (const protocol::Command& command : protocol::all_commands()) {
    files[fmt::format("schemas/commands/{}.schema.json", command.name)] = command_file(command);
  }
  return files;
}

}  // namespace satchel
