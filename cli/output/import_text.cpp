#include "cli/output/import_text.h"

#include <fmt/format.h>

#include "base/text/text.h"
#include "cli/output/level_text.h"
#include "formats/registry.h"

namespace satchel::cli {
namespace {

std::string remarks_on(const importer::ColumnReport& column) {
  std::vector<std::string> remarks;
  if (column.blanks > 0)
    remarks.push_back(counted(column.blanks, "blank cell") +
                      (column.field.starts_with("properties.") ? "" : " took the default"));
  if (column.competed_for)
    remarks.push_back(
        fmt::format("could be {0}: --column {0}={1}", *column.competed_for, column.header));
  return fmt::format("{}", fmt::join(remarks, "; "));
}

void print_table(const Console& out, const importer::TableReport& table) {
  out.line(
      {{table.file, Tone::strong},
       {table.sheet.empty() ? "" : ", " + table.sheet},
       {": " + counted(table.rows, "row")},
       {table.kind == formats::RowKind::items ? "" : fmt::format(" of {}", name_of(table.kind))}});
  std::vector<Line> rows;
  rows.reserve(table.columns.size());
  for (const importer::ColumnReport& column : table.columns)
    rows.push_back({{column.header},
                    {"→", Tone::faint},
                    {column.field, Tone::key},
                    {column.type, Tone::faint},
                    {remarks_on(column), Tone::notice}});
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

std::string shown(const FreeValue& value) {
  constexpr std::size_t kLongest = 60;
  if (value.json == "null") return "none";
  return shortened(value.json, kLongest);
}

void print_records(const Console& out, std::string_view heading,
                   const std::vector<protocol::RecordNote>& notes) {
  constexpr std::size_t kMostListed = 50;
  if (notes.empty()) return;
  out.line({{fmt::format("{}:", heading), Tone::notice}});
  for (const protocol::RecordNote& note :
       std::span(notes).first(std::min(notes.size(), kMostListed))) {
    out.line(
        {{fmt::format("  {} {} ", name_of(note.outcome), note.kind)},
         {note.id, Tone::key},
         {note.description ? " " + *note.description : ""},
         {note.source ? " (" + formats::describe_place(*note.source) + ")" : "", Tone::faint}});
    for (const auto& [field, before, after] : note.fields)
      out.line(fmt::format("    {}: {} → {}", field, shown(before), shown(after)));
  }
  if (notes.size() > kMostListed)
    out.line(fmt::format("  and {} more, which --format json lists",
                         fmt::group_digits(notes.size() - kMostListed)));
}

}  // namespace

void print_import(const Console& out, const importer::Imported& imported, bool dry_run) {
  const importer::ImportReport& report = imported.report;
  for (const importer::TableReport& table : report.tables) print_table(out, table);
  for (const importer::LevelReport& level : report.levels) print_level(out, level);
  print_names(out, "new category", report.categories_added);
  print_names(out, "new slot", report.slots_added);
  print_records(out, "changes", report.changes);
  print_records(out, "vanished from their source (--mode replace removes them)", report.vanished);
  print_records(out,
                fmt::format("{} hand edits, or values from no known file",
                            dry_run ? "would overwrite" : "overwrote"),
                report.overwritten);
  if (report.tables.empty() && report.levels.empty() && !imported.summary.empty())
    out.line(imported.summary);
  out.line({{fmt::format("{} created, {} updated, {} unchanged, {} removed",
                         fmt::group_digits(report.created), fmt::group_digits(report.updated),
                         fmt::group_digits(report.unchanged), fmt::group_digits(report.removed)),
             Tone::good},
            {dry_run ? " (dry run: nothing was changed)" : "", Tone::notice}});
}

}  // namespace satchel::cli
