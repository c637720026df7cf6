#pragma once

#include <set>

#include "model/project/project.h"

// Which records, and which of their fields, came from tables and scripts. An export lists them, so
// that a later build can tell a deleted row or column from something that was made by hand. The
// objects of levels need no listing, because their ids show what they are.
namespace satchel {

// The keys of the records, in order, by the sorted dotted fields that their table had columns for.
using ImportedRecords = std::map<std::vector<std::string>, std::vector<std::string>>;

ImportedRecords imported_records(const Project& project);
std::set<std::string> imported_keys(const Project& project);

// These keep a listing among the project's sources, as sources with no file.
void add_imported_records(Project& project, const ImportedRecords& records);
void forget_imported_records(Project& project);

// Resets every field that came from a table, which leaves what was set by hand.
void reset_imported_fields(Project& project);

}  // namespace satchel
