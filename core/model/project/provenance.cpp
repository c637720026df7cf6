#include "model/project/provenance.h"

#include <fmt/format.h>

#include "base/text/text.h"

namespace satchel {
namespace {

using Offset = std::array<char, sizeof(std::uint32_t)>;

}  // namespace

std::string SourcePlace::label() const {
  const bool has_rows = std::ranges::any_of(
      std::array{".csv", ".tsv", ".txt", ".xlsx", ".xlsm"},
      [&](const char* extension) { return lowercase(file).ends_with(extension); });
  return row == 0 ? file : fmt::format("{} {} {}", file, has_rows ? "row" : "line", row);
}

void SourcePlace::describe(Fields<SourcePlace>& fields) {
  fields.add("file", &SourcePlace::file, "Relative to the project's folder");
  fields.add("sheet", &SourcePlace::sheet, "The sheet, path or level in it").omit_default();
  fields.add("row", &SourcePlace::row, "The row or line, from 1; 0 if the file has lost it");
}

std::string source_name(const fs::path& file, const fs::path& folder) {
  return printable(repair_utf8(resolve(file).lexically_proximate(folder).string()));
}

void FileState::describe(Fields<FileState>& fields) {
  fields.add("digest", &FileState::digest, "Of its bytes");
  fields.add("stamp", &FileState::stamp, "Its size and time, which can save reading it");
}

void PastImport::describe(Fields<PastImport>& fields) {
  fields.add("id", &PastImport::id, "The same whenever the same import is done")
      .required()
      .name(kMaxNameLength);
  fields.add("files", &PastImport::files, "Those that were named; none for all of the mapping's");
  fields.add("map", &PastImport::map, "The mapping file");
  fields.add("options", &PastImport::options, "Rules for every table, as in a mapping");
  fields.add("inputs", &PastImport::inputs, "Every file that was read");
  fields.add("order", &PastImport::order, "Later imports have higher numbers; the project sets it");
}

// The key is the file and the sheet. The body is the digest, where each row starts, the rows, and
// from format 2 on the import and the fields.
Source::Source(Record record) : record_(std::move(record)) {
  Unpacker name(record_.key().substr(1));
  file_ = name.text();
  sheet_ = name.text();
  Unpacker body(record_.body());
  digest_ = body.text();
  offsets_ = body.text();
  rows_ = body.text();
  if (body.done()) return;
  import_ = body.text();
  fields_ = body.text();
}

Record Source::pack(const Heading& heading, std::span<const Row> rows) {
  Packer name;
  name.text(heading.file);
  name.text(heading.sheet);
  std::string offsets;
  offsets.reserve(rows.size() * sizeof(Offset));
  Packer packed;
  for (const auto& [record_key, row] : rows) {
    const auto offset = std::bit_cast<Offset>(static_cast<std::uint32_t>(packed.bytes().size()));
    offsets.append(offset.data(), offset.size());
    packed.text(record_key);
    packed.count(row);
  }
  Packer fields;
  for (const std::string& field : heading.fields) fields.text(field);
  Packer body;
  for (const std::string_view part :
       {heading.digest, std::string_view(offsets), packed.bytes(), heading.import, fields.bytes()})
    body.text(part);
  return {key_for(kSources, name.bytes()), body.bytes()};
}

std::vector<std::string> Source::fields() const {
  std::vector<std::string> names;
  for (Unpacker in(fields_); !in.done();) names.emplace_back(in.text());
  return names;
}

Source::Row Source::operator[](std::size_t index) const {
  Offset offset{};
  offsets_.copy(offset.data(), offset.size(), index * offset.size());
  Unpacker in(rows_.substr(std::bit_cast<std::uint32_t>(offset)));
  return {in.text(), static_cast<std::int64_t>(in.count())};
}

std::optional<Source::Row> Source::find(std::string_view record_key) const {
  for (std::size_t low = 0, high = size(); low < high;) {
    const std::size_t middle = low + (high - low) / 2;
    const Row row = (*this)[middle];
    if (row.key == record_key) return row;
    if (row.key < record_key) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  return std::nullopt;
}

std::vector<Source> sources_of(const Project& project) {
  std::vector<Source> sources;
  project.scan(kSources, [&](const Record& record) {
    if (Source source(record); !source.file().empty()) sources.push_back(std::move(source));
    return true;
  });
  return sources;
}

// Of several sources that give a record, the one that was imported last has had the last word.
std::optional<SourcePlace> source_of(const Project& project, std::string_view key) {
  const auto order_of = [&](const Source& source) {
    return project.find<PastImport>(source.import()).value_or(PastImport()).order;
  };
  std::optional<Source> best;
  std::int64_t best_row = 0;
  for (const Source& source : sources_of(project)) {
    const std::optional<Source::Row> found = source.find(key);
    if (!found) continue;
    if (best_row != 0 && (found->row == 0 || order_of(source) <= order_of(*best))) continue;
    best = source;
    best_row = found->row;
  }
  if (!best) return std::nullopt;
  return SourcePlace{std::string(best->file()), std::string(best->sheet()), best_row};
}

// A record that is made by hand gets no original. It has no source either, and that is how an
// import knows it.
void remember_originals(Project& project, const ChangeSet& hand_edits) {
  for (const Change& edit : hand_edits) {
    const std::string key = key_for(kOriginals, edit.key());
    if (edit.before && project.find_record(key) == nullptr) project.put({key, edit.before.body()});
  }
}

void forget_original(Project& project, std::string_view key) {
  const std::string original = key_for(kOriginals, key);
  if (project.find_record(original) != nullptr) project.erase(original);
}

std::optional<Change> hand_edit_of(const Project& project, std::string_view key) {
  const Record* original = project.find_record(key_for(kOriginals, key));
  if (original == nullptr) return std::nullopt;
  return Change{{key, original->body()}, project.record_at(key)};
}

}  // namespace satchel
