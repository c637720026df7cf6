#include "importer/reading/source_reader.h"

#include <fmt/format.h>

#include "base/json/hand_kept_json.h"
#include "base/json/locator.h"
#include "base/text/text.h"
#include "formats/encoding.h"
#include "formats/tables/readers.h"
#include "formats/tables/rows/other_kinds.h"
#include "formats/tables/rows/row_kinds.h"
#include "importer/reading/file_kind.h"
#include "model/project/project_file.h"

namespace satchel::importer {
namespace {

bool gives_items(const ReadPart& part) { return part.records.domain == &kItems; }

// Rules that give the kind, list the columns or add to other rows have said what the table is.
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

void SourceReader::Used::add(const formats::Table& table) {
  sheets.insert(table.sheet);
  json_offsets.insert(table.json_offsets.begin(), table.json_offsets.end());
}

const Project& SourceReader::snapshot() {
  if (!snapshot_) snapshot_ = context_.snapshot();
  return *snapshot_;
}

void SourceReader::read(const Job& job) {
  std::string bytes = context_.files.read(job.file);
  const Source source{
      &job, repair_utf8(job.file.string()), {.source = source_name(job.file, context_.folder)}};
  used_ = {};
  try {
    read_content(source, std::move(bytes));
  } catch (const Error& error) {
    if (error.code == ErrorCode::usage) throw;
    if (error.code != ErrorCode::invalid) throw in_file(error, source.file);
    add_problems(source, in_file(error, source.file).problems);
  }
}

void SourceReader::read_content(Source source, std::string bytes) {
  const Job& job = *source.job;
  const FileKind kind = kind_of_file(job.file, bytes, job.tables.front());
  if (kind == FileKind::workbook) return read_workbook(std::move(source), bytes);
  std::string text = formats::decode_text(std::move(bytes), job.tables.front().encoding);
  if (kind == FileKind::script)
    return add_part(
        source, formats::FileRecords::of(std::vector{Script{repair_utf8(job.file.stem().string()),
                                                            replace_all(text, "\r\n", "\n")}}));
  if (kind == FileKind::tiled_xml)
    return read_json(source, formats::tiled_json_from_xml(std::move(text)));
  if (kind == FileKind::json) return read_json(source, parse_hand_kept_json(std::move(text)));
  for (const formats::TableRules& rules : std::span(job.tables).first(job.tables.size() - 1))
    add_table(source, formats::read_csv_table(text, rules), rules);
  add_table(source, formats::read_csv_table(std::move(text), job.tables.back()), job.tables.back());
}

void SourceReader::read_workbook(Source source, std::string_view bytes) {
  std::vector<formats::SheetName> sheets;
  for (const formats::TableRules& rules : source.job->tables) {
    formats::WorkbookTables found = formats::read_workbook_tables(bytes, rules);
    sheets = std::move(found.sheets);
    source.heading.all_sheets.clear();
    for (const formats::SheetName& sheet : sheets) source.heading.all_sheets.push_back(sheet.name);
    for (std::unique_ptr<formats::Table>& table : found.tables)
      add_table(source, std::move(table), rules);
  }
  add_note(formats::unused_sheets(sheets, used_.sheets));
}

void SourceReader::read_json(const Source& source, Document document) {
  const Job& job = *source.job;
  if (ProjectFile::is_one(document.root())) {
    project = std::move(document);
  } else if (formats::is_tiled_map(document.root())) {
    levels_.push_back(
        {source, formats::read_tiled_map(document, job.file, job.level, context_.files)});
  } else if (formats::is_tiled_world(document.root())) {
    levels_.push_back(
        {source, formats::read_tiled_world(document, job.file, job.level, context_.files)});
  } else if (document.root()["type"].text() == "tileset" && document.root()["tilewidth"].exists()) {
    throw Error(ErrorCode::invalid, "this is a Tiled tileset; import the maps that use it");
  } else if (formats::is_ldtk_project(document.root())) {
    levels_.push_back(
        {source, formats::read_ldtk_project(document, job.file, job.level, context_.files)});
  } else {
    const auto shared = std::make_shared<const Document>(std::move(document));
    for (const formats::TableRules& rules : job.tables)
      add_table(source, formats::read_json_table(shared, rules), rules);
    add_note(formats::unused_members(shared->root(), used_.json_offsets));
  }
}

formats::LookupTable SourceReader::open_lookup(const fs::path& file,
                                               const formats::Lookup& lookup) const {
  formats::TableRules rules{lookup};
  rules.columns.push_back({"id", {{{lookup.key}}}});  // Which shows where the header is.
  std::string bytes = context_.files.read(file);
  return {file.string(), naming_file(file.string(), [&] {
            const FileKind kind = kind_of_file(file, bytes, rules);
            if (kind == FileKind::workbook)
              return std::move(formats::read_workbook_tables(bytes, rules).tables.front());
            std::string text = formats::decode_text(std::move(bytes), rules.encoding);
            return kind == FileKind::json
                       ? formats::read_json_table(std::make_shared<const Document>(
                                                      parse_hand_kept_json(std::move(text))),
                                                  rules)
                       : formats::read_csv_table(std::move(text), rules);
          })};
}

void SourceReader::add_table(Source source, std::unique_ptr<formats::Table> table,
                             const formats::TableRules& rules) {
  if (source.job->is_unmapped_table)
    throw Error(ErrorCode::invalid, "the mapping has no rules for this file; add it to `tables`");
  if (std::optional<Problem> problem = why_not_items(source.job->file, *table, rules))
    return add_problems(source, {std::move(*problem)});
  used_.add(*table);
  const auto open = [&](const formats::Lookup& lookup) {
    // With no file, it is another part of this one.
    const fs::path& own = source.job->file;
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
  source.heading.sheet = records.table().sheet;
  for (const formats::Column& column : records.plan().columns) {
    // A column of all the properties sets only those that each of its cells names.
    if (!column.path.empty() && column.target() != "properties")
      source.heading.columns.push_back(column.target());
  }
  source.heading.merge = rules.merge && std::ranges::any_of(parts, gives_items);
  const formats::RowKind kind = records.plan().kind;
  if (kind == formats::RowKind::items && records.plan().has_ids) {
    if (vocabulary().has_items && records.needs_current_items())
      records.set_current_items(snapshot());
    add_part(source, records.rows());
  } else if (records.plan().has_ids) {
    add_part(source,
             (kind == formats::RowKind::recipes ? formats::recipes_from : formats::loot_from)(
                 records, snapshot(), found));
  }
  add_problems(source, std::move(found));
  report.tables.push_back(TableReport::of(source.file, records));
  if (!context_.save_map) return;
  formats::TableRules& saved = pinned.tables.emplace_back(pinned_rules(records, rules));
  saved.file = name_in_saved_map(*source.job);
  if (!source.heading.all_sheets.empty()) saved.sheet = {source.heading.sheet};
}

// A note on a whole file goes under its last table. If it had none, the import is refused.
void SourceReader::add_note(std::optional<std::string> note) {
  if (note && !report.tables.empty()) report.tables.back().notes.push_back(std::move(*note));
}

std::string SourceReader::name_in_saved_map(const Job& job) const {
  return resolve(job.file).lexically_proximate(resolve(*context_.save_map).parent_path()).string();
}

void SourceReader::add_part(const Source& source, formats::FileRecords records) {
  // Two ranges of one sheet are two sources.
  protocol::ImportPart heading = source.heading;
  const auto is_taken = [&](const ReadPart& other) {
    return other.heading.source == heading.source && other.heading.sheet == heading.sheet;
  };
  for (int number = 2; std::ranges::any_of(parts, is_taken); ++number)
    heading.sheet = fmt::format("{} ({})", source.heading.sheet, number);
  parts.push_back({source.file, std::move(heading), std::move(records)});
}

void SourceReader::add_problems(const Source& source, Problems found) {
  for (Problem& problem : found) {
    if (problem.file.empty()) problem.file = source.file;
    problems.push_back(std::move(problem));
  }
}

}  // namespace satchel::importer
