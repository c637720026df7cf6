#include "importer/source_reader.h"

#include <fmt/format.h>

#include "base/json.h"
#include "base/locator.h"
#include "base/text.h"
#include "formats/encoding.h"
#include "formats/names.h"
#include "formats/tables/readers.h"
#include "model/project_file.h"

namespace satchel {
namespace {

enum class FileKind : std::uint8_t { workbook, delimited, json, tiled_xml, script };

FileKind kind_of_file(const fs::path& file, std::string_view bytes) {
  const std::string extension = file.extension().string();
  const std::string_view start = trim(without_byte_order_mark(bytes.substr(0, 256)));
  if (is_among(extension, ".xlsx .xlsm .xls .xlsb .ods") || bytes.starts_with("PK\3\4"))
    return FileKind::workbook;
  if (is_among(extension, ".lua")) return FileKind::script;
  if (is_among(extension, ".tmx")) return FileKind::tiled_xml;
  if (is_among(extension, ".csv .tsv")) return FileKind::delimited;
  const bool is_json = is_among(extension, ".json .jsonl .ndjson") || start.starts_with('{') ||
                       start.starts_with('[');
  return is_json ? FileKind::json : FileKind::delimited;
}

bool gives_items(const ReadPart& part) { return part.records.domain == &kItems; }

}  // namespace

const Project& SourceReader::snapshot() {
  if (!snapshot_) snapshot_ = context_.snapshot();
  return *snapshot_;
}

void SourceReader::read(const Job& job) {
  std::string bytes = context_.files.read(job.file);
  const Source source{
      &job, repair_utf8(job.file.string()), {.source = source_name(job.file, context_.folder)}};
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
  const FileKind kind = kind_of_file(job.file, bytes);
  if (kind == FileKind::workbook) {
    for (const TableRules& rules : job.tables) {
      WorkbookTables found = read_workbook_tables(bytes, rules);
      source.heading.all_sheets = found.all_sheets;
      for (std::unique_ptr<Table>& table : found.tables) add_table(source, std::move(table), rules);
    }
    return;
  }
  std::string text = decode_text(std::move(bytes), job.tables.front().encoding);
  if (kind == FileKind::script)
    return add_part(source,
                    FileRecords::of(std::vector{Script{repair_utf8(job.file.stem().string()),
                                                       replace_all(text, "\r\n", "\n")}}));
  if (kind == FileKind::tiled_xml) return read_json(source, tiled_json_from_xml(std::move(text)));
  if (kind == FileKind::json) return read_json(source, parse_json_or_lines(std::move(text)));
  for (const TableRules& rules : std::span(job.tables).first(job.tables.size() - 1))
    add_table(source, read_csv_table(text, rules), rules);
  add_table(source, read_csv_table(std::move(text), job.tables.back()), job.tables.back());
}

void SourceReader::read_json(const Source& source, Document document) {
  const Job& job = *source.job;
  if (ProjectFile::is_one(document.root())) {
    project = std::move(document);
  } else if (is_tiled_map(document.root())) {
    levels_.push_back({source, read_tiled_map(document, job.file, job.level, context_.files)});
  } else if (is_tiled_world(document.root())) {
    levels_.push_back({source, read_tiled_world(document, job.file, job.level, context_.files)});
  } else if (document.root()["type"].text() == "tileset" && document.root()["tilewidth"].exists()) {
    throw Error(ErrorCode::invalid, "this is a Tiled tileset; import the maps that use it");
  } else if (is_ldtk_project(document.root())) {
    levels_.push_back({source, read_ldtk_project(document, job.file, job.level, context_.files)});
  } else {
    const auto shared = std::make_shared<const Document>(std::move(document));
    for (const TableRules& rules : job.tables)
      add_table(source, read_json_table(shared, rules), rules);
  }
}

LookupTable SourceReader::open_lookup(const Lookup& lookup) const {
  const fs::path file = context_.map_folder / lookup.file.value();
  TableRules rules{lookup};
  rules.columns.push_back({"id", {{{lookup.key}}}});  // Which shows where the header is.
  std::string bytes = context_.files.read(file);
  const FileKind kind = kind_of_file(file, bytes);
  return {file.string(), naming_file(file.string(), [&] {
            if (kind == FileKind::workbook)
              return std::move(read_workbook_tables(bytes, rules).tables.front());
            std::string text = decode_text(std::move(bytes), rules.encoding);
            return kind == FileKind::json
                       ? read_json_table(
                             std::make_shared<const Document>(parse_json_or_lines(std::move(text))),
                             rules)
                       : read_csv_table(std::move(text), rules);
          })};
}

void SourceReader::add_table(Source source, std::unique_ptr<Table> table, const TableRules& rules) {
  if (source.job->is_unmapped_table)
    throw Error(ErrorCode::invalid, "the mapping has no rules for this file; add it to `tables`");
  const auto open = [&](Lookup lookup) {
    // With no file, it is another part of this one.
    if (!lookup.file) lookup.file = resolve(source.job->file).string();
    return open_lookup(lookup);
  };
  RecordTable& records =
      tables_.emplace_back(shape(std::move(table), rules, open), rules, vocabulary());
  Problems found = records.problems();
  source.heading.sheet = records.table().sheet;
  source.heading.merge = rules.merge && std::ranges::any_of(parts, gives_items);
  const RowKind kind = records.plan().kind;
  if (kind == RowKind::items && records.plan().has_ids) {
    if (vocabulary().has_items && records.needs_current_items())
      records.set_current_items(snapshot());
    add_part(source, records.rows());
  } else if (records.plan().has_ids) {
    add_part(source,
             (kind == RowKind::recipes ? recipes_from : loot_from)(records, snapshot(), found));
  }
  add_problems(source, std::move(found));
  report.tables.push_back(TableReport::of(source.file, records));
  if (!context_.save_map) return;
  TableRules& saved = pinned.tables.emplace_back(pinned_rules(records, rules));
  saved.file = name_in_saved_map(*source.job);
  if (!source.heading.all_sheets.empty()) saved.sheet = {source.heading.sheet};
}

std::string SourceReader::name_in_saved_map(const Job& job) const {
  return resolve(job.file).lexically_proximate(resolve(*context_.save_map).parent_path()).string();
}

void SourceReader::add_part(const Source& source, FileRecords records) {
  // Two ranges of one sheet are two sources.
  ImportPart heading = source.heading;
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

}  // namespace satchel
