#include <fmt/format.h>

#include "base/reflect/schema.h"
#include "base/text/text.h"
#include "formats/mapping.h"
#include "protocol/views/state_view.h"
#include "schemas/generated.h"

namespace satchel {
namespace {

constexpr std::string_view kNotice =
    "<!-- Generated from the field tables by `./run generate`. -->\n\n";
constexpr int kEveryLevel = 8;

using FieldFilter = std::function<bool(const FieldHelp&)>;

std::string table_of(const Type& type, int depth, bool with_defaults,
                     const FieldFilter& is_shared = {}) {
  constexpr std::size_t kLongestDefault = 100;
  std::string rows;
  for (const FieldHelp& field : field_help(type, depth)) {
    if (is_shared && is_shared(field)) continue;
    const bool is_value = !field.default_value.empty() && field.default_value != "required";
    const std::string value = field.default_value.size() > kLongestDefault
                                  ? "[see the rules](play.md)"
                              : is_value ? '`' + field.default_value + '`'
                                         : field.default_value;
    rows += fmt::format("| `{}` | {} |{} {} |\n", field.name, field.type,
                        with_defaults ? ' ' + value + " |" : "", field.description);
  }
  if (rows.empty()) return rows;
  return (with_defaults ? "| Field | Type | Default | Meaning |\n| --- | --- | --- | --- |\n"
                        : "| Result | Type | Meaning |\n| --- | --- | --- |\n") +
         rows + '\n';
}

FieldFilter also_in(const Type& type) {
  return [&type](const FieldHelp& field) {
    const Field* shared = type.outline.field(field.name);
    return shared != nullptr && shared->description == field.description;
  };
}

std::string commands_page() {
  std::string page = fmt::format(
      "{}# Commands\n\n[protocol.md](protocol.md) says how to send these, and "
      "[records.md](records.md) has the fields of each\n"
      "record. `satchel command NAME --help` shows both for one command.\n\n| Command | Does |\n| "
      "--- | --- |\n",
      kNotice);
  for (const protocol::Command& command : protocol::all_commands()) {
    page += fmt::format("| [`{}`](#{}) | {} |\n", command.name, replace_all(command.name, ".", ""),
                        command.summary);
  }
  page += fmt::format(
      "\nThe commands that play share these params, `actor` where it fits, and these "
      "results:\n\n{}{}",
      table_of(type_of<protocol::ActorParams>(), 0, true),
      table_of(type_of<protocol::PlayResult>(), 0, false));
  for (const protocol::Command& command : protocol::all_commands()) {
    page += fmt::format("## {}\n\n{}.\n\n", command.name, command.summary);
    if (command.example != "{}") page += fmt::format("```json\n{}\n```\n\n", command.example);
    page += table_of(command.params(), 0, true, also_in(type_of<protocol::ActorParams>()));
    page += table_of(command.result(), 0, false, also_in(type_of<protocol::PlayResult>()));
  }
  return page;
}

std::string records_page() {
  std::string page = fmt::format(
      "{}# Records\n\nThe fields of what a project holds, of mapping files, and of what play gives "
      "back.\n\n",
      kNotice);
  const Kinds& kinds = *Kinds::built_in();
  std::vector<const RecordKind*> all{&kinds.of(key_of(Inventory())), &kinds.of(key_of(Rules()))};
  for (const auto& kind : kinds.listed()) all.push_back(kind.get());
  for (const RecordKind* kind : all)
    page +=
        fmt::format("## {}\n\n{}", kind->names().title, table_of(kind->type(), kEveryLevel, true));
  page += "## Presets\n\n| Preset | Sets |\n| --- | --- |\n";
  for (auto [id, item] : presets()) {
    item.description.clear();
    item.color.reset();
    page += fmt::format("| `{}` | `{}` |\n", id, encode(item, true));
  }
  page +=
      "\n## Table headers\n\nThe headers that an import takes for each item field, best first. "
      "Other fields go by their own names.\n\n"
      "| Field | Headers |\n| --- | --- |\n";
  for (const Field& field : Fields<Item>::get().all()) {
    if (!field.headers.empty())
      page += fmt::format("| `{}` | `{}` |\n", field.name,
                          fmt::join(split(field.headers, " "), "`, `"));
  }
  page += '\n';
  for (const auto& [title, type] : {std::pair("Table rules", &type_of<formats::TableRules>()),
                                    {"Column rule", &type_of<formats::ColumnRule>()},
                                    {"Level rules", &type_of<formats::LevelRules>()},
                                    {"Entity rule", &type_of<formats::EntityRule>()}}) {
    page += fmt::format("## {}\n\n{}", title, table_of(*type, 1, true));
  }
  for (const auto& [title, type] :
       {std::pair("Actor in play.state", &type_of<protocol::ActorView>()),
        {"Object in play.state", &type_of<protocol::ObjectView>()},
        {"Event", &type_of<sim::Event>()}}) {
    page += fmt::format("## {}\n\n{}", title, table_of(*type, 1, false));
  }
  page += "| Event | Meaning | Fields, besides `tick` and `type` |\n| --- | --- | --- |\n";
  for (const sim::EventKind& kind : sim::kEventKinds)
    page += fmt::format("| `{}` | {} | `{}` |\n", kind.name, kind.description,
                        fmt::join(kind.fields.keys(), "`, `"));
  return page;
}

}  // namespace

GeneratedFiles reference_pages() {
  return {{"docs/commands.md", std::string(trim(commands_page())) + '\n'},
          {"docs/records.md", std::string(trim(records_page())) + '\n'}};
}

}  // namespace satchel
