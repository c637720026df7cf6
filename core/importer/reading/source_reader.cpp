#include "importer/reading/source_reader.h"

#include <fmt/format.h>

#include "base/json/locator.h"
#include "base/text/text.h"
#include "formats/registry.h"
#include "formats/tables/rows/other_kinds.h"
#include "formats/tables/rows/row_kinds.h"
#include "model/project/project_file.h"

namespace satchel::importer {
namespace {

bool gives_items(const ReadPart& part) { return part.records.domain == &kItems; }

// Refuses a table that seems to hold something else, such as quests. It does not guess if the rules
// give the kind, list the columns or merge the rows, since they say what the table is.
std::optional<Problem> why_not_items(const fs::path& file, const formats::Table& table,
                                     const formats::TableRules& rules) {
  const bool is_guess = !rules.kind && rules.others == formats::Others::guess && !rules.merge;
  if (!is_guess || formats::kind_of(table.headers) != formats::RowKind::items) return std::nullopt;
  const auto other = formats::other_kind_of(file.stem().string(), table.title, table.headers);
  if (!other) return std::nullopt;
  return table.problem(
      {}, {},
      fmt::format(
          "this looks like a table of {}, not items; leave it out or, if its rows are items, "
          "say so with --kind items, or with `kind: items` in a mapping",
          *other));
}

}  // namespace

const Project& SourceReader::snapshot() {
  if (!snapshot_) snapshot_ = context_.snapshot();
  return *snapshot_;
}

void SourceReader::read(const Job& job) {
  std::string bytes = context_.files.read(job.file);
  const Origin origin{
      &job, repair_utf8(job.file.string()), {.source = source_name(job.file, context_.folder)}};
  used_ = {};
  try {
    read_content(origin, std::move(bytes));
  } catch (const Error& error) {
    if (error.code == ErrorCode::usage) throw;
    if (error.code != ErrorCode::invalid) throw in_file(error, origin.file);
    add_problems(origin, in_file(error, origin.file).problems);
  }
}

void SourceReader::read_content(const Origin& origin, std::string bytes) {
  const Job& job = *origin.job;
  formats::SourceFile file =
      formats::open_source_file(job.file, std::move(bytes), job.tables.front());
  if (file.document && ProjectFile::is_one(file.document->root())) {
    project = std::move(*file.document);
    return;
  }
  const formats::FormatReader& reader = file.format->read;
  if (reader.script != nullptr) {
    const Script script{repair_utf8(job.file.stem().string()), reader.script(file)};
    add_part(origin, formats::FileRecords::of(std::vector{script}));
  }
  if (reader.levels != nullptr)
    levels_.push_back({origin, reader.levels(file, job.level, context_.files)});
  if (reader.tables != nullptr) read_tables(origin, std::move(file));
}

void SourceReader::read_tables(const Origin& origin, formats::SourceFile file) {
  const formats::FormatReader& reader = file.format->read;
  std::function<formats::Note(const formats::UsedParts&)> note_unused;
  const auto read_by = [&](const formats::TableRules& rules, formats::SourceFile copy) {
    formats::FileTables found = reader.tables(std::move(copy), rules);
    Origin with_sheets = origin;
    with_sheets.heading.all_sheets = std::move(found.all_sheets);
    for (std::unique_ptr<formats::Table>& table : found.tables)
      add_table(with_sheets, std::move(table), rules);
    note_unused = std::move(found.note_unused);
  };
  // The last rules take the file itself. Most files have only one set, and so are never copied.
  const std::span all_rules(origin.job->tables);
  for (const formats::TableRules& rules : all_rules.first(all_rules.size() - 1))
    read_by(rules, file);
  read_by(all_rules.back(), std::move(file));
  if (note_unused) add_note(note_unused(used_));
}

formats::LookupTable SourceReader::open_lookup(const fs::path& file,
                                               const formats::Lookup& lookup) const {
  formats::TableRules rules{lookup};
  // Naming the key as the id column is what lets the reader find the header row.
  rules.columns.push_back({"id", {{{lookup.key}}}});
  std::string bytes = context_.files.read(file);
  const auto read_table = [&] {
    return formats::read_first_table(formats::open_source_file(file, std::move(bytes), rules),
                                     rules);
  };
  return {file.string(), naming_file(file.string(), read_table)};
}

void SourceReader::add_table(Origin origin, std::unique_ptr<formats::Table> table,
                             const formats::TableRules& rules) {
  if (origin.job->is_unmapped_table)
    throw Error(ErrorCode::invalid, "the mapping has no rules for this file; add it to `tables`");
  if (std::optional<Problem> problem = why_not_items(origin.job->file, *table, rules))
    return add_problems(origin, {std::move(*problem)});
  used_.add(*table);
  const auto open = [&](const formats::Lookup& lookup) {
    // A look-up that names no file reads another part of this one.
    const fs::path& own = origin.job->file;
    std::vector<formats::LookupTable> opened;
    for (const fs::path& file :
         lookup.file ? glob(context_.files, context_.map_folder, *lookup.file) : std::vector{own}) {
      opened.push_back(open_lookup(file, lookup));
      if (resolve(file) == resolve(own)) used_.add(*opened.back().table);
    }
    if (opened.empty())
      throw Error(ErrorCode::invalid, "no file matches the look-up " + quote(*lookup.file));
    return opened;
  };
  formats::RecordTable& records =
      tables_.emplace_back(formats::shape(std::move(table), rules, open), rules, vocabulary());
  Problems found = records.problems();
  origin.heading.sheet = records.table().sheet;
  for (const formats::Column& column : records.plan().columns) {
    // A column of all the properties sets only those that each of its cells names.
    if (!column.path.empty() && column.target() != "properties")
      origin.heading.columns.push_back(column.target());
  }
  origin.heading.merge = rules.merge && std::ranges::any_of(parts, gives_items);
  const formats::RowKind kind = records.plan().kind;
  if (kind == formats::RowKind::items && records.plan().has_ids) {
    if (vocabulary().has_items && records.needs_current_items())
      records.set_current_items(snapshot());
    add_part(origin, records.rows());
  } else if (records.plan().has_ids) {
    const auto read_records =
        kind == formats::RowKind::recipes ? formats::recipes_from : formats::loot_from;
    add_part(origin, read_records(records, snapshot(), found));
  }
  add_problems(origin, std::move(found));
  report.tables.push_back(TableReport::of(origin.file, records));
  if (!context_.save_map) return;
  formats::TableRules& saved = pinned.tables.emplace_back(pinned_rules(records, rules));
  saved.file = name_in_saved_map(*origin.job);
  if (!origin.heading.all_sheets.empty()) saved.sheet = {origin.heading.sheet};
}

// A note on a whole file is shown under its last table. A file with no table is refused anyway.
void SourceReader::add_note(std::optional<std::string> note) {
  if (note && !report.tables.empty()) report.tables.back().notes.push_back(std::move(*note));
}

std::string SourceReader::name_in_saved_map(const Job& job) const {
  return resolve(job.file).lexically_proximate(resolve(*context_.save_map).parent_path()).string();
}

void SourceReader::add_part(const Origin& origin, formats::FileRecords records) {
  // Two ranges of one sheet are separate sources, so the later one gets a number.
  protocol::ImportPart heading = origin.heading;
  const auto is_taken = [&](const ReadPart& other) {
    return other.heading.source == heading.source && other.heading.sheet == heading.sheet;
  };
  for (int number = 2; std::ranges::any_of(parts, is_taken); ++number)
    heading.sheet = fmt::format("{} ({})", origin.heading.sheet, number);
  parts.push_back({origin.file, std::move(heading), std::move(records)});
}

void SourceReader::add_problems(const Origin& origin, Problems found) {
  for (Problem& problem : found) {
    if (problem.file.empty()) problem.file = origin.file;
    problems.push_back(std::move(problem));
  }
}

}  // namespace satchel::importer
