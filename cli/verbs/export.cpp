#include <fmt/format.h>

#include "base/os/environment.h"
#include "base/text/text.h"
#include "cli/arguments/verb.h"
#include "cli/client/staleness.h"
#include "cli/export/project_export.h"
#include "formats/export/exporter.h"
#include "formats/mapping.h"
#include "formats/names.h"
#include "formats/registry.h"
#include "protocol/commands/edit/project.h"

namespace satchel::cli {
namespace {

using formats::FileFormat;

const FileFormat& export_format(const Invocation& invocation, const std::string& file) {
  if (const auto name = invocation.choice("--as", formats::writable_format_names()))
    return *formats::writable_format_named(*name);
  if (file == "-") return formats::project_format();
  if (const FileFormat* format = formats::writable_format_of(file)) return *format;
  const auto any = [](const FileFormat& /*format*/) { return true; };
  throw Error(ErrorCode::usage,
              fmt::format("cannot tell the format of {}; end it in {}, or give --as", quote(file),
                          either(formats::writable_extensions(any))));
}

bool holds_projects(const FileFormat& format) { return &format == &formats::project_format(); }

std::string help_for_file() {
  const auto holds_items = [](const FileFormat& format) {
    return !holds_projects(format) && !format.write.has_only_ids;
  };
  const auto holds_ids = [](const FileFormat& format) { return format.write.has_only_ids; };
  return fmt::format(
      "{} for the project; {} for the items; {} for id constants; - for standard output",
      either(formats::writable_extensions(holds_projects)),
      either(formats::writable_extensions(holds_items)),
      either(formats::writable_extensions(holds_ids)));
}

std::vector<std::string> field_names(const Invocation& invocation, std::string_view option) {
  std::vector<std::string> names;
  for (const std::string& list : invocation.all(option)) {
    for (const std::string_view name : formats::list_elements(list)) names.emplace_back(name);
  }
  return names;
}

formats::ExportOptions export_options(const Invocation& invocation) {
  formats::ExportOptions options{field_names(invocation, "--fields"),
                                 field_names(invocation, "--without")};
  const std::optional<std::string> map = invocation.text("--map");
  if (!map) return options;
  const std::vector<formats::TableRules> tables = formats::MapFile::read(*map).tables;
  const auto items =
      std::ranges::find(tables, formats::RowKind::items, [](const formats::TableRules& table) {
        return table.kind.value_or(formats::RowKind::items);
      });
  if (items == tables.end())
    throw Error(ErrorCode::invalid, fmt::format("{} has no table of items", *map));
  options.map = *items;
  return options;
}

// Even --force is no reason to write over the project itself, or any other one's database.
void refuse_databases(const fs::path& file, const Connection& connection, bool whole) {
  if (resolve(file) == resolve(connection.project) && !(whole && protocol::is_export(file)))
    throw Error(ErrorCode::usage,
                "this would replace the project with an export of it; name another file");
  if (store::is_project_database(file))
    throw Error(ErrorCode::usage,
                fmt::format("{} is a Satchel project; name another file", file.string()));
}

// If the project was read from this file, returns the state that it had then.
std::optional<FileState> state_as_input(const Connection& connection, const fs::path& file) {
  std::vector<Inputs> all{connection.inputs};
  if (protocol::is_database(connection.project)) {
    const protocol::KnownFiles known =
        importer::Checkout(*connection.client, connection.project).known();
    all.push_back(known.base.inputs);
    for (const PastImport& past : known.imports) all.push_back(past.inputs);
  }
  const std::string name = source_name(file, connection.folder());
  for (const Inputs& inputs : all) {
    if (inputs.contains(name)) return inputs.at(name);
  }
  return std::nullopt;
}

void check_overwrite(const OutputFile& output, const Connection& connection) {
  const std::string& old = output.old_content();
  if (looks_like_a_project(old)) output.refuse("is a whole project; name another file");
  if (output.is_as_written({})) return;
  const std::optional<FileState> source = state_as_input(connection, output.path());
  if (looks_generated(old) && (!source || source->digest == importer::digest_of(old))) return;
  output.refuse(source ? "is a source that records were imported from; name another file"
                       : "is not what Satchel last wrote there, and may be someone's own work; "
                         "name another file");
}

Exported export_table(Invocation& invocation, const OutputFile& output, const FileFormat& format,
                      const formats::ExportOptions& options) {
  const Project project = invocation.client().snapshot();
  const std::string bytes = formats::export_items(project, format, options);
  if (!invocation.has("--force") && !output.is_free_for(bytes))
    check_overwrite(output, invocation.connection());
  if (format.write.before_replacing != nullptr) format.write.before_replacing(output.path());
  const bool was_written = output.write(bytes);
  if (!looks_generated(bytes)) output.sign(bytes, {});
  return {project, was_written};
}

int run_export(Invocation& invocation) {
  const std::string file = invocation.required("FILE");
  const FileFormat& format = export_format(invocation, file);
  const formats::ExportOptions options = export_options(invocation);
  const bool whole = holds_projects(format) && !invocation.has("--items");
  if (whole && (options.map || !options.fields.empty() || !options.without.empty()))
    throw Error(ErrorCode::usage, "a whole project cannot have fields left out; add --items");

  std::optional<OutputFile> output;
  if (file != "-") output.emplace(file);
  const Connection& connection = invocation.connection();
  connection.require_project();
  if (output) refuse_databases(file, connection, whole);
  // A whole project may be exported even when the files are ahead, because that is how the
  // database's own edits are saved.
  if (!whole) require_current(invocation, connection);

  if (!output) {
    const Project project = connection.client->snapshot();
    const std::string bytes =
        whole ? write_project(project) : formats::export_items(project, format, options);
    if (invocation.wants_json() && holds_projects(format)) {
      invocation.out.raw_line(protocol::Reply::of_result(replace_all(bytes, "\n", "")).json);
    } else {
      invocation.out.raw(bytes);
    }
    if (whole) warn_if_behind(invocation, connection);
    return 0;
  }

  const Exported exported = whole ? export_project(invocation, *output)
                                  : export_table(invocation, *output, format, options);
  // Make would run this rule for ever if the file stayed older than the database. That happens when
  // the file was left unchanged, and when exporting the project also updates the database.
  if (environment_variable("MAKELEVEL")) output->touch();
  const protocol::ProjectSummary summary = protocol::ProjectSummary::of(exported.project);
  invocation.show(protocol::Reply::of_result(encode(summary)), [&](Value /*reply*/) {
    const std::string objects = whole ? " and " + counted(summary.objects, "object") : "";
    invocation.out.line(
        {{exported.was_written ? "wrote " : "unchanged: ", Tone::good},
         {fmt::format("{} with {}{}", file, counted(summary.items, "item"), objects)}});
  });
  if (whole) warn_if_behind(invocation, connection);
  return 0;
}

}  // namespace

Verb export_verb() {
  return {"export",
          "Write the project for git, or its items for an engine or a spreadsheet",
          {positional("FILE", help_for_file()),
           flag("--items", "In JSON, write only the items, as an array"),
           one_of(formats::writable_format_names(), option("--as", "FORMAT", "")),
           repeatable("--fields", "NAMES", "Write only these fields and properties"),
           repeatable("--without", "NAMES", "Leave out these fields and properties"),
           option("--map", "FILE", "Take the columns and headers from this mapping"),
           flag("--force", "Overwrite a file that has changes, or that was a source")},
          "satchel export project.json\nsatchel export client.json --items --without "
          "value,drop_rate\nsatchel export DT_Items.csv --as unreal\nsatchel export item_ids.h",
          run_export};
}

}  // namespace satchel::cli
