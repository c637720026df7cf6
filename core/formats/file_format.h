#pragma once

#include <functional>

#include "base/os/file_source.h"
#include "formats/tables/table.h"
#include "formats/tables/table_rules.h"
#include "formats/tables/unused.h"

// What Satchel needs to know about a file format. Each format has a folder that defines one
// FileFormat, and registry.cpp lists them. A format leaves out whatever it cannot do.
namespace satchel::formats {

class ItemRows;
struct FileFormat;
struct LevelFile;
struct LevelRules;

// A file whose extension belongs to no format.
struct UnknownFile {
  std::string_view bytes;
  const TableArea& rules;
  // True of a pipe, a .txt file and a name with no extension, which could hold any text.
  bool has_neutral_name = false;
};

// A file whose format has been recognised. It is what the format's readers are given.
struct SourceFile {
  const FileFormat* format = nullptr;
  fs::path path;
  // The text in UTF-8, or the bytes of a binary format. It is empty if there is a `document`.
  std::string content;
  // The parsed content, if the format has a `parse` function.
  std::shared_ptr<Document> document;
};

// The tables that one set of rules selects from a file.
struct FileTables {
  std::vector<std::unique_ptr<Table>> tables;  // There is at least one.
  std::vector<std::string> all_sheets;         // Every sheet of the file, if it has sheets.
  // Words a note on the parts of the file that no rule read. A format without parts leaves it out.
  std::function<Note(const UsedParts&)> note_unused;

  static FileTables of(std::unique_ptr<Table> table) {
    FileTables found;
    found.tables.push_back(std::move(table));
    return found;
  }
};

// How to recognise a format's files, and how to read them. open_source_file() gives the order in
// which the ways to recognise a file are tried. Readers throw `invalid` for a faulty file.
struct FormatReader {
  // Lower case, with spaces between them. Help texts show the first.
  std::string_view extensions;
  // The bytes that every such file starts with, if there are any.
  std::string_view signature;
  bool (*recognises_file)(const UnknownFile& file) = nullptr;
  // For a format whose files are JSON, and so may have any extension that JSON has.
  bool (*recognises_document)(Value root) = nullptr;

  bool is_binary = false;  // If it is false, the content is converted to UTF-8 first.
  Document (*parse)(const fs::path& path, std::string text) = nullptr;

  // This takes its own copy of the file, so that it can split the content in place.
  FileTables (*tables)(SourceFile file, const TableRules& rules) = nullptr;
  // Other files that the level refers to, such as tilesets, must be read through `files`.
  LevelFile (*levels)(const SourceFile& file, const LevelRules& rules, FileSource& files) = nullptr;
  std::string (*script)(const SourceFile& file) = nullptr;

  // Whether its editors number rows, so that a message should say "row 14" and not "line 14".
  bool numbers_rows = false;
  // The line on which each row starts, for text in which a row can take up several lines.
  std::vector<std::int64_t> (*lines_of_rows)(const std::string& text) = nullptr;
  // The extensions with which an exit may name one of its levels, as in "cave.tmx".
  std::string_view level_extensions;
};

// How to export in a format.
struct FormatWriter {
  // Lower case, with spaces between them. Help texts show the first. A format that has none can
  // only be chosen by its name.
  std::string_view extensions;
  // Returns the file's bytes. Throws `invalid` for items that the format cannot hold.
  std::string (*items)(const ItemRows& items) = nullptr;
  bool has_only_ids = false;   // It writes a constant for each id, and no other field.
  bool takes_mapping = false;  // A mapping can choose its columns and their headers.
  // Called just before an export replaces a file, to deal with files that belong to the old one.
  void (*before_replacing)(const fs::path& file) = nullptr;
};

struct FileFormat {
  std::string_view name;  // As `satchel export --as` takes it.
  // What help texts call it, if it is better known by that than by its extension.
  std::string_view title;
  FormatReader read;
  FormatWriter write;
};

}  // namespace satchel::formats
