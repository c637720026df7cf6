#pragma once

#include "model/edit/draft.h"
#include "model/edit/field_changes.h"
#include "model/project/provenance.h"

// These are in a header because an import sends and reads them without going through JSON.
namespace satchel::protocol {

enum class ImportMode : std::uint8_t { upsert, create, update, replace };

constexpr auto names_of(ImportMode /*tag*/) {
  return std::to_array<std::string_view>({"upsert", "create", "update", "replace"});
}

// The records of one table, level or script.
struct ImportPart {
  std::string source;
  std::string sheet;
  std::vector<std::string> all_sheets;
  std::string digest;
  std::vector<std::string> columns;
  bool merge = false;
  std::optional<std::string> scene;
  std::vector<std::int64_t> rows;
  // One for each built-in kind, in the registry's order. A part fills only one.
  static constexpr std::size_t kMostKinds = 32;
  std::array<Sequence<Value>, kMostKinds> lists;

  Sequence<Value>& list_for(const Domain& domain);

  static void describe(Fields<ImportPart>& fields);
};

struct ImportParams {
  std::vector<ImportPart> parts;
  ImportMode mode = ImportMode::upsert;
  bool add_categories = false;
  bool explain = false;
  bool prune = false;
  std::vector<std::string> gone;
  std::optional<PastImport> import;

  static void describe(Fields<ImportParams>& fields);
};

enum class Fate : std::uint8_t { created, updated, removed, kept };

constexpr auto names_of(Fate /*tag*/) {
  return std::to_array<std::string_view>({"created", "updated", "removed", "kept"});
}

struct RecordNote {
  std::string kind;
  std::string id;
  Fate outcome{};
  std::optional<SourcePlace> source;
  std::vector<FieldChange> fields;
  std::optional<std::string> description;

  static void describe(Fields<RecordNote>& fields);
};

struct ImportResult : ItemTally {
  std::vector<RecordNote> vanished;
  std::vector<RecordNote> overwritten;
  std::vector<RecordNote> changes;

  template <class T>
  static void describe(Fields<T>& fields) {
    ItemTally::describe(fields);
    fields
        .add("vanished", &ImportResult::vanished,
             "Records that their source no longer has, and that stay")
        .any_count();
    fields
        .add("overwritten", &ImportResult::overwritten,
             "Values that were set by hand, and are now the file's")
        .any_count();
    fields.add("changes", &ImportResult::changes, "With `explain`: every record that changed")
        .any_count()
        .omit_default();
  }
};

// What import.apply does. It settles the draft.
ImportResult apply_import(Draft& draft, const ImportParams& params);

// What a change did, for a report. A record that comes or goes has no fields listed.
RecordNote note_of(const Change& change, const Project& with_sources);

}  // namespace satchel::protocol
