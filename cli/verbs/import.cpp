#include <fmt/format.h>

#include "base/text.h"
#include "cli/invocation.h"
#include "cli/verb.h"
#include "importer/importer.h"

namespace satchel::cli {
namespace {

std::optional<char> mark(const Invocation& invocation, std::string_view name,
                         const Map<char>& by_name) {
  const std::optional<std::string> given = invocation.text(name);
  if (!given) return std::nullopt;
  std::vector<std::string_view> names;
  for (const auto& [word, character] : by_name) {
    if (*given == word || *given == std::string(1, character)) return character;
    names.push_back(word);
  }
  throw Error(ErrorCode::usage, fmt::format("{} must be {}, or that character, not {}", name,
                                            either(names), quote(*given)));
}

ImportOptions options_of(const Invocation& invocation) {
  ImportOptions options;
  for (const std::string& pair : invocation.all("--column")) {
    const std::size_t equals = pair.find('=');
    if (equals == std::string::npos || !is_utf8(pair))
      throw Error(ErrorCode::usage, "--column takes FIELD=HEADER, not " + quote(pair));
    options.columns.emplace_back(trim(pair.substr(0, equals)), trim(pair.substr(equals + 1)));
  }
  options.header_row = invocation.number("--header-row", 1);
  options.first_row = invocation.number("--first-row", 1);
  options.encoding = invocation.text("--encoding").value_or(options.encoding);
  options.delimiter = mark(invocation, "--delimiter",
                           {{"comma", ','},
                            {"semicolon", ';'},
                            {"tab", '\t'},
                            {"\\t", '\t'},
                            {"pipe", '|'},
                            {"colon", ':'}});
  options.decimal = mark(invocation, "--decimal", {{"point", '.'}, {"comma", ','}});
  options.mode = static_cast<Mode>(
      invocation.choice("--mode", {kNamesOf<Mode>.begin(), kNamesOf<Mode>.end()}).value_or(0));
  options.add_categories = invocation.has("--add-categories");
  options.dry_run = invocation.has("--dry-run");
  return options;
}

std::string remarks_on(const ColumnReport& column) {
  std::vector<std::string> remarks;
  if (column.blanks > 0) {
    remarks.push_back(counted(column.blanks, "blank cell") +
                      (column.field.starts_with("properties.") ? "" : " took the default"));
  }
  if (column.competed_for)
    remarks.push_back(
        fmt::format("could be {0}: --column {0}={1}", *column.competed_for, column.header));
  return fmt::format("{}", fmt::join(remarks, "; "));
}

void print_table(const Console& out, const TableReport& table) {
  out.line({{table.file, Tone::strong}, {": " + counted(table.rows, "row")}});
  std::vector<Line> rows;
  rows.reserve(table.columns.size());
  for (const ColumnReport& column : table.columns) {
    rows.push_back({{column.header},
                    {"→", Tone::faint},
                    {column.field, Tone::key},
                    {column.type, Tone::faint},
                    {remarks_on(column), Tone::notice}});
  }
  out.table(rows, 2);
  for (const std::string& note : table.notes) out.line({{"  note: ", Tone::notice}, {note}});
}

void print_names(const Console& out, std::string_view noun, const std::vector<std::string>& names) {
  constexpr std::size_t kMostListed = 12;
  if (names.empty()) return;
  const std::span<const std::string> listed(names.data(), std::min(names.size(), kMostListed));
  out.line(fmt::format("{}: {}{}", counted(names.size(), noun), fmt::join(listed, ", "),
                       listed.size() < names.size() ? ", …" : ""));
}

void print(const Console& out, const Imported& imported, bool dry_run) {
  const ImportReport& report = imported.report;
  for (const TableReport& table : report.tables) print_table(out, table);
  print_names(out, "new category", report.categories_added);
  print_names(out, "new slot", report.slots_added);
  if (report.tables.empty() && !imported.summary.empty()) out.line(imported.summary);
  out.line({{fmt::format("{} created, {} updated, {} unchanged, {} removed",
                         fmt::group_digits(report.created), fmt::group_digits(report.updated),
                         fmt::group_digits(report.unchanged), fmt::group_digits(report.removed)),
             Tone::good},
            {dry_run ? " (dry run: nothing was changed)" : "", Tone::notice}});
}

int run(Invocation& invocation) {
  ImportOptions options = options_of(invocation);
  ProgressBar progress("row");
  options.on_progress = [&](std::size_t done, std::size_t total) { progress.update(done, total); };
  const Imported imported = import_files(invocation.client(), invocation.paths("FILE"), options);
  progress.clear();

  const Envelope envelope{true, FreeValue{encode(imported.report)}, imported.revision,
                          imported.summary, options.dry_run};
  invocation.show({std::nullopt, encode(envelope)},
                  [&](Value /*reply*/) { print(invocation.out, imported, options.dry_run); });
  invocation.out.flush();
  for (const std::string& warning : imported.report.warnings)
    invocation.err.line({{"warning: ", Tone::notice}, {warning}});
  return 0;
}

}  // namespace

Verb import_verb() {
  return {
      "import",
      "Import item tables and scripts, or an exported project, as one undo step",
      {positional("FILE", "CSV, TSV or JSON tables; .lua scripts; or one exported project",
                  Argument::Takes::many),
       flag("--dry-run", "Check and report, but change nothing"),
       option("--mode", "MODE", "upsert (default); create: all must be new; update: none may be"),
       {"--column", "FIELD=HEADER", "Read a field from this column; may be repeated",
        Argument::Takes::many},
       flag("--add-categories", "Add unknown categories and slots, instead of refusing them"),
       option("--header-row", "N", "The row with the headers, from 1"),
       option("--first-row", "N", "The first row with an item"),
       option("--encoding", "NAME", "Such as windows-1252 or utf-16 (default UTF-8)"),
       option("--delimiter", "MARK", "comma, semicolon, tab, pipe or colon"),
       option("--decimal", "MARK", "point or comma")},
      "satchel import items.csv\nsatchel import shop.csv --column value=SellPrice "
      "--dry-run\nsatchel import project.json",
      run};
}

}  // namespace satchel::cli
