#include <fmt/format.h>

#include "base/json/locator.h"
#include "base/reflect/schema.h"
#include "base/text/text.h"
#include "cli/arguments/invocation.h"
#include "cli/arguments/verb.h"
#include "cli/output/pretty_json.h"

namespace satchel::cli {
namespace {

Document read_params(const std::optional<std::string>& given) {
  if (!given) return {};
  const bool is_file = *given == "-" || given->starts_with('@');
  const std::string name = !is_file                  ? "--json"
                           : given->starts_with('@') ? given->substr(1)
                                                     : *given;
  std::string text = is_file ? Invocation::read_input(name) : *given;
  Document params = naming_file(name, [&] { return parse_json(std::move(text)); });
  if (!params.root().is_map())
    throw Error(ErrorCode::invalid, "the params must be an object, not " + params.root().brief());
  return params;
}

int run_command(Invocation& invocation) {
  const protocol::Command& command = protocol::find_command(invocation.required("NAME"));
  const Document params = read_params(invocation.text("--json"));
  const protocol::Request request =
      invocation.request(std::string(command.name), protocol::Params(params.root()));
  if (command.params().outline.field("session") != nullptr && !invocation.connection().is_daemon) {
    throw Error(ErrorCode::unavailable,
                fmt::format("{} needs a daemon to keep the game between commands; run `satchel "
                            "daemon start`, or put the "
                            "commands in a file for `satchel run`",
                            command.name));
  }
  invocation.show(invocation.editor(command.runs_on<Draft>()).send(request),
                  [&](Value reply) { invocation.out.raw(pretty_json(invocation.out, reply)); });
  return 0;
}

std::string field_table(const Console& console, std::string_view title, const Type& type,
                        int depth) {
  std::vector<Line> rows;
  for (const FieldHelp& field : field_help(type, depth)) {
    const bool has_default =
        depth > 0 && !field.default_value.empty() && field.default_value.size() < 24;
    const std::string note = !has_default ? ""
                             : field.default_value == "required"
                                 ? "; required"
                                 : "; default " + field.default_value;
    rows.push_back(
        {{field.name, Tone::key}, {fmt::format("{} ({}{})", field.description, field.type, note)}});
  }
  return rows.empty() ? "" : fmt::format("\n{}:\n{}", title, console.render_table(rows, 2));
}

std::string more_help(Invocation& invocation) {
  if (const std::optional<std::string> name = invocation.text("NAME")) {
    const protocol::Command& command = protocol::find_command(*name);
    constexpr int kEveryLevel = 8;
    const std::string json =
        command.example == "{}"
            ? ""
            : fmt::format(" --json '{}'", replace_all(command.example, "'", R"('\'')"));
    return fmt::format(
        "{}: {}\n{}{}\nExample:\n  satchel command {}{}\n", command.name, command.summary,
        field_table(invocation.out, "Params", command.params(), kEveryLevel),
        field_table(invocation.out, "Result", command.result(), 0), command.name, json);
  }
  std::vector<Line> rows;
  for (const protocol::Command& command : protocol::all_commands())
    rows.push_back({{std::string(command.name), Tone::key}, {std::string(command.summary)}});
  return "Commands:\n" + invocation.out.render_table(rows, 2);
}

}  // namespace

Verb command_verb() {
  return {"command",
          "Send one protocol command and print the reply",
          {positional("NAME", "The command; add --help to see its params"),
           option("--json", "JSON|@FILE|-", "Its params"),
           flag("--dry-run", "Give the result, but change nothing"), if_revision_option()},
          "satchel command item.get --json '{\"id\": \"herb\"}'\nsatchel command scene.batch "
          "--json @level.json\nsatchel command item.upsert --help",
          run_command,
          more_help};
}

}  // namespace satchel::cli
