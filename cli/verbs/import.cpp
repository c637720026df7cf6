#include <fmt/format.h>

#include "base/os/system.h"
#include "base/text/text.h"
#include "cli/output/diff_report.h"
#include "cli/output/import_text.h"
#include "cli/output/problems.h"
#include "formats/registry.h"
#include "scenario/suite.h"

namespace satchel::cli {
namespace {

// Reads a delimiter or a decimal mark, which may be given by its name or as the character itself.
template <class Mark>
std::optional<Mark> mark(const Invocation& invocation, std::string_view name) {
  const std::optional<std::string> given = invocation.text(name);
  if (!given) return std::nullopt;
  if (const std::optional<Mark> named = enum_named<Mark>(*given)) return named;
  const std::string character = replace_all(*given, "\\t", "\t");
  for (const std::string_view choice : kNamesOf<Mark>) {
    const Mark candidate = *enum_named<Mark>(choice);
    if (character == std::string(1, formats::character_of(candidate))) return candidate;
  }
  throw Error(ErrorCode::usage, fmt::format("{} must be {}, or that character, not {}", name,
                                            either(kNamesOf<Mark>), quote(*given)));
}

formats::TableRules table_rules_of(const Invocation& invocation) {
  formats::TableRules rules;
  for (const std::string& pair : invocation.all("--column")) {
    const std::size_t equals = pair.find('=');
    if (equals == std::string::npos || !is_utf8(pair))
      throw Error(ErrorCode::usage, "--column takes FIELD=HEADER, not " + quote(pair));
    rules.columns.push_back({std::string(trim(pair.substr(0, equals))),
                             {{{std::string(trim(pair.substr(equals + 1)))}}}});
  }
  std::ranges::copy(invocation.all("--sheet"), std::back_inserter(rules.sheet));
  std::ranges::copy(invocation.all("--ignore"), std::back_inserter(rules.ignore));
  std::ranges::copy(invocation.all("--text"), std::back_inserter(rules.text));
  rules.rows_at = invocation.text("--rows-at");
  rules.header_row = invocation.number("--header-row", 1);
  rules.first_row = invocation.number("--first-row", 1);
  rules.last_row = invocation.number("--last-row", 1);
  rules.last_column = invocation.text("--last-column");
  rules.encoding = invocation.text("--encoding").value_or(rules.encoding);
  rules.delimiter = mark<formats::Delimiter>(invocation, "--delimiter");
  rules.decimal = mark<formats::DecimalMark>(invocation, "--decimal");
  rules.kind = invocation.choice<formats::RowKind>("--kind");
  rules.merge = invocation.has("--merge");
  return rules;
}

importer::ImportOptions import_options(const Invocation& invocation) {
  return {.table = table_rules_of(invocation),
          .map = invocation.text("--map"),
          .save_map = invocation.text("--save-map"),
          .mode = invocation.choice<protocol::ImportMode>("--mode").value_or(
              protocol::ImportMode::upsert),
          .add_categories = invocation.has("--add-categories"),
          .prune = invocation.has("--prune"),
          .dry_run = invocation.has("--dry-run"),
          .force = invocation.has("--force")};
}

struct ImportOutput : importer::ImportReport {
  std::optional<experiment::Gameplay> gameplay;

  static void describe(Fields<ImportOutput>& fields) {
    importer::ImportReport::describe(fields);
    fields.add("gameplay", &ImportOutput::gameplay, "With --scenarios: what it would do to play")
        .omit_default();
  }
};

int import_once(Invocation& invocation, importer::ImportOptions options) {
  ProgressBar progress("row");
  options.on_progress = [&](std::size_t done, std::size_t total) { progress.update(done, total); };
  protocol::Client& client = invocation.editor(false);
  options.database = invocation.connection().project;
  std::optional<experiment::Gameplay> gameplay;
  if (invocation.has("--scenarios")) {
    options.on_dry_run = [&](const Project& before, const Project& after) {
      gameplay = experiment::compare_gameplay(
          before, after, {scenario::find_scenarios(invocation.paths("--scenarios"))});
    };
  }
  const importer::Imported imported =
      importer::import_files(client, invocation.paths("FILE"), options);
  progress.clear();

  const protocol::Envelope envelope{true,
                                    FreeValue{encode(ImportOutput{imported.report, gameplay})},
                                    imported.revision, imported.summary, options.dry_run};
  invocation.show({std::nullopt, encode(envelope)}, [&](Value /*reply*/) {
    print_import(invocation.out, imported, options.dry_run);
    if (options.save_map) invocation.out.line("wrote the mapping to " + options.save_map->string());
    if (gameplay) print_gameplay(invocation.out, *gameplay);
  });
  for (const std::string& warning : imported.report.warnings) print_warning(invocation, warning);
  return 0;
}

using Stamps = std::map<fs::path, std::optional<FileStamp>>;

// A glob may come to match a file that is not yet watched.
void add_new_files(const fs::path& mapping, Stamps& stamps) {
  try {
    const importer::Mapping now(mapping, disk());
    for (const fs::path& file : now.files()) stamps.try_emplace(file);
  } catch (const Error&) {
    return;  // The mapping is watched too, and its import says what is wrong.
  }
}

// Returns once files have changed and then stayed as they are, as an editor saves in several steps.
// False if the process was told to stop.
bool wait_for_a_save(Stamps& stamps, const std::optional<fs::path>& mapping) {
  constexpr std::chrono::milliseconds kPollInterval(100);
  for (bool changed = false; !wait_for_stop_signal(kPollInterval);) {
    bool changing = false;
    if (mapping) add_new_files(*mapping, stamps);
    for (auto& [file, stamp] : stamps) {
      const std::optional<FileStamp> before = std::exchange(stamp, FileStamp::of(file));
      changing |= before != stamp;
    }
    if (changed && !changing) return true;
    changed |= changing;
  }
  return false;
}

// It holds the project only while it imports, so other commands can run meanwhile.
int watch(Invocation& invocation, importer::ImportOptions options) {
  hold_stop_signals();
  Stamps stamps;
  std::optional<fs::path> mapping;
  options.on_read = [&](const fs::path& file) {
    stamps[file] = FileStamp::of(file);
    if (protocol::is_manifest(file) && (!options.map || !invocation.has("FILE"))) mapping = file;
  };
  do {
    for (auto& [file, stamp] : stamps) stamp = FileStamp::of(file);
    try {
      import_once(invocation, options);
    } catch (const Error& error) {
      if (error.code == ErrorCode::usage) throw;
      print_error(invocation, error);
    }
    invocation.disconnect();
    invocation.out.flush();
    invocation.err.line(
        {{fmt::format("watching {}; Ctrl-C stops", counted(stamps.size(), "file")), Tone::faint}});
  } while (wait_for_a_save(stamps, mapping));
  return 0;
}

int run_import(Invocation& invocation) {
  if (invocation.has("--scenarios") && !invocation.has("--dry-run"))
    throw Error(
        ErrorCode::usage,
        "--scenarios goes with --dry-run; after an import, use `satchel diff @-1 --scenarios`");
  invocation.use_database();
  if (invocation.has("--watch")) return watch(invocation, import_options(invocation));
  return import_once(invocation, import_options(invocation));
}

}  // namespace

Verb import_verb() {
  const std::string file_help = formats::describe_readable_formats() +
                                "; or one exported project or manifest (default: satchel.yaml)";
  return {
      "import",
      "Import tables, levels and scripts, or a whole project, as one undo step",
      {positional("FILE", file_help, Argument::Takes::any),
       flag("--dry-run", "Show what would change, field by field"),
       repeatable(
           "--scenarios", "PATH",
           "With --dry-run: also say which of these scenarios, and which findings, would change"),
       option("--mode", "MODE",
              "upsert (default); create: all must be new; update: none may be; replace: also "
              "remove what a file has lost"),
       flag("--prune",
            "Also remove records that no imported file gives, such as those made by hand"),
       option("--map", "FILE", "A mapping file, which can also name the files"),
       option("--save-map", "FILE",
              "Write the mapping that was used, to refuse changed headers from then on"),
       repeatable("--column", "FIELD=HEADER", "Read a field from this column; may be repeated"),
       repeatable("--ignore", "HEADER", "Pass over this column; may be repeated"),
       repeatable("--text", "HEADER", "Read this column as text, not numbers; may be repeated"),
       repeatable("--sheet", "NAME", "Read this sheet, or * for all; may be repeated"),
       option("--rows-at", "PATH", "Where the rows are in JSON, such as data.items"),
       one_of(choices_of<formats::RowKind>(), option("--kind", "KIND", "")),
       flag("--add-categories", "Add unknown categories and slots, instead of refusing them"),
       option("--header-row", "N", "The row with the headers, from 1"),
       option("--first-row", "N", "The first row to read"),
       option("--last-row", "N", "The last row to read"),
       option("--last-column", "LETTER", "The last column to read"),
       option("--encoding", "NAME", "Such as windows-1252 or utf-16 (default UTF-8)"),
       one_of(choices_of<formats::Delimiter>(), option("--delimiter", "MARK", "")),
       one_of(choices_of<formats::DecimalMark>(), option("--decimal", "MARK", "")),
       flag("--merge",
            "Join tables' rows by id; or keep the database's own edits when importing a project"),
       flag("--force",
            "Let a project or manifest overwrite edits that are in no file; with --merge, only "
            "those that conflict"),
       flag("--watch", "Import again whenever a file is saved"),
       github_flag()},
      "satchel import items.xlsx levels/*.tmx\nsatchel import shop.csv --column value=SellPrice "
      "--dry-run\nsatchel import --map content.yaml --mode replace\nsatchel import project.json",
      run_import};
}

}  // namespace satchel::cli
