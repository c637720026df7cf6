#include "protocol/dispatch/snapshot.h"

#include "model/project/provenance.h"

namespace satchel::protocol {
namespace {

struct SourceListing {
  std::string file;
  std::string sheet;
  std::vector<std::string> records;
  std::vector<std::int64_t> rows;
  std::vector<std::string> columns;

  static void describe(Fields<SourceListing>& fields) {
    fields.add("file", &SourceListing::file, "Relative to the project's folder").required();
    fields.add("sheet", &SourceListing::sheet, "The sheet, path or level in it");
    fields.add("records", &SourceListing::records, "Such as item:herb").any_count();
    fields.add("rows", &SourceListing::rows, "The row of each").at_least(0).any_count();
    fields.add("columns", &SourceListing::columns, "The dotted fields that it has columns for");
  }

  static SourceListing of(const Source& source) {
    SourceListing listing{std::string(source.file()), std::string(source.sheet())};
    for (std::size_t index = 0; index < source.size(); ++index) {
      listing.records.push_back(qualified_id(source[index].key));
      listing.rows.push_back(source[index].row);
    }
    listing.columns = source.fields();
    return listing;
  }

  Record packed() const {
    Map<std::int64_t> row_of;
    for (std::size_t index = 0; index < std::min(records.size(), rows.size()); ++index) {
      if (const auto key = key_from_qualified_id(records[index])) row_of[*key] = rows[index];
    }
    std::vector<Source::Row> in_order;
    in_order.reserve(row_of.size());
    for (const auto& [key, row] : row_of) in_order.push_back({key, row});
    return Source::pack({.file = file, .sheet = sheet, .fields = columns}, in_order);
  }
};

struct SnapshotFields {
  ProjectFile project;
  std::vector<SourceListing> sources;

  static void describe(Fields<SnapshotFields>& fields) {
    fields.add("project", &SnapshotFields::project, "An exported project").required();
    fields.add("sources", &SnapshotFields::sources,
               "The tables and levels that its records came from");
  }
};

}  // namespace

}  // namespace satchel::protocol

namespace satchel {

Outline Codec<protocol::Snapshot>::outline() { return Codec<protocol::SnapshotFields>::outline(); }

void Codec<protocol::Snapshot>::read(Value in, protocol::Snapshot& out, const Reading& reading) {
  try {
    const auto given = decode<protocol::SnapshotFields>(in, reading.path);
    Draft draft{Project()};
    given.project.replace(draft, Path(reading.path, "project"));
    draft.settle();
    out.project = draft.project();
    for (const protocol::SourceListing& source : given.sources) out.project.put(source.packed());
  } catch (const Error& error) {
    std::ranges::copy(error.problems, std::back_inserter(reading.problems));
  }
}

void Codec<protocol::Snapshot>::write(const protocol::Snapshot& snapshot, const Writing& writing) {
  std::string project = write_project(snapshot.project);
  std::erase(project, '\n');
  std::vector<protocol::SourceListing> sources;
  std::ranges::transform(sources_of(snapshot.project), std::back_inserter(sources),
                         protocol::SourceListing::of);
  writing.json.open_map();
  writing.json.key("project").raw(project);
  writing.json.key("sources");
  Codec<std::vector<protocol::SourceListing>>::write(sources, writing);
  writing.json.close_map();
}

}  // namespace satchel
