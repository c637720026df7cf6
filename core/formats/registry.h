#pragma once

#include "formats/file_format.h"

namespace satchel {
struct SourcePlace;
}

// The list of file formats, and every question that is answered by going through it.
namespace satchel::formats {

// In the order in which they are asked to recognise a file, and in which help texts list them.
std::span<const FileFormat* const> all_formats();

// Recognises a file and prepares it for its format's readers. The first of these decides:
//
//   1. The signature at the start of its bytes.
//   2. Its extension.
//   3. A format's `recognises_file`, which looks at the content and the rules.
//
// If the format parses the file, the document then goes to the first format that recognises it, or
// else is plain JSON. So a level is read as one whether it is called cave.tmj or cave.json.
// Throws `invalid` if no format takes the file, or if it cannot be decoded or parsed.
SourceFile open_source_file(const fs::path& path, std::string bytes, const TableArea& rules);

// The first table that the rules select, for a look-up. Any document can serve, even a level.
std::unique_ptr<Table> read_first_table(SourceFile file, const TableRules& rules);

// For example "items.xlsx row 14" or "cave.tmx line 9".
std::string describe_place(const SourcePlace& place);
// The line on which each row of a table starts, counting from 1.
std::vector<std::int64_t> lines_of_rows(const fs::path& path, const std::string& text);
// Whether the destination of an exit, such as "cave.tmx", is the name of a level's file.
bool is_level_file_name(const fs::path& name);

// The format in which a whole project is exported.
const FileFormat& project_format();
// These two return null if no format that can be written has the name, or the file's extension.
const FileFormat* writable_format_named(std::string_view name);
const FileFormat* writable_format_of(const fs::path& path);

// Lists for help texts and messages.

// ".json or .csv tables; Tiled or LDtk levels; .lua scripts".
std::string describe_readable_formats();
std::vector<std::string_view> writable_format_names();
// The usual extension of each format that can be written and passes the test.
std::vector<std::string_view> writable_extensions(bool (*test)(const FileFormat&));

}  // namespace satchel::formats
