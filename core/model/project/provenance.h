#pragma once

#include "base/os/files.h"
#include "base/reflect/free_value.h"
#include "model/edit/changes.h"
#include "model/project/project.h"

// Where records came from. It is kept among a project's records, so undo and redo carry it, but
// it is no part of the content: the hash and content diffs leave it out.
namespace satchel {

// A record's place in the file that it was imported from.
struct SourcePlace {
  std::string file;      // Relative to the project's folder.
  std::string sheet;     // A workbook's sheet, a path into JSON, or a level.
  std::int64_t row = 0;  // For JSON and levels, the line.

  // "items.xlsx row 14".
  std::string label() const;

  static void describe(Fields<SourcePlace>& fields);
};

// A file's name as a project stores it: relative to the project's folder.
std::string source_name(const fs::path& file, const fs::path& folder);

// A file as it was when it was read.
struct FileState {
  std::string digest;
  std::string stamp;

  static void describe(Fields<FileState>& fields);
};

// Every file that some content was read from, by name: mappings, look-ups and tilesets too.
using Inputs = Map<FileState>;

// What it takes to do an import again, and so to compare a project with its sources.
struct PastImport {
  static constexpr const Domain& kDomain = kImports;

  std::string id;
  std::vector<std::string> files;
  std::optional<std::string> map;
  FreeValue options;
  Inputs inputs;
  std::int64_t order = 0;

  static void describe(Fields<PastImport>& fields);
};

// One table or level, and the records that it has given. It is a single record however many rows
// it has, so that a large import costs little more for it.
class Source {
 public:
  struct Row {
    std::string_view key;
    std::int64_t row;  // 0 for a row that has left the file, while its record stays.
  };

  explicit Source(Record record);
  struct Heading {
    std::string_view file;  // Empty for the records that an export lists as imported.
    std::string_view sheet;
    std::string_view digest;
    std::string_view import;
    std::vector<std::string> fields;
  };
  // The rows must be in key order.
  static Record pack(const Heading& heading, std::span<const Row> rows);

  std::string_view key() const { return record_.key(); }
  std::string_view file() const { return file_; }
  std::string_view sheet() const { return sheet_; }
  // Of the file's bytes.
  std::string_view digest() const { return digest_; }
  // The id of the PastImport that read it, if that is known.
  std::string_view import() const { return import_; }
  // The dotted fields that it has columns for.
  std::vector<std::string> fields() const;
  std::size_t size() const { return offsets_.size() / sizeof(std::uint32_t); }
  Row operator[](std::size_t index) const;
  std::optional<Row> find(std::string_view record_key) const;

 private:
  Record record_;
  std::string_view file_;
  std::string_view sheet_;
  std::string_view digest_;
  std::string_view offsets_;
  std::string_view rows_;
  std::string_view import_;
  std::string_view fields_;
};

// The tables and levels that the project has imported.
std::vector<Source> sources_of(const Project& project);
std::optional<SourcePlace> source_of(const Project& project, std::string_view key);

// The first hand edit to a record stores the record as it was before, so that an import can name
// the edit if it overwrites it. That import then forgets the original.
void remember_originals(Project& project, const ChangeSet& hand_edits);
void forget_original(Project& project, std::string_view key);
// What has been done to a record by hand since it was imported, if anything.
std::optional<Change> hand_edit_of(const Project& project, std::string_view key);

}  // namespace satchel
