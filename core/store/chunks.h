#pragma once

#include <functional>
#include <string>

#include "model/edit/changes.h"

// How change sets and renames are laid out in the database.
namespace satchel::store {

// Emits the changes in chunks of about 60 KB, which SQLite writes several times faster than rows.
void pack_chunks(const ChangeSet& changes, const std::function<void(std::string_view)>& emit);

// Appends a chunk's changes. Their records point into the chunk, so none is copied.
void unpack_chunk(std::string chunk, ChangeSet& changes);

std::string pack_renames(const std::vector<Rename>& renames);
void unpack_renames(std::string_view bytes, std::vector<Rename>& renames);

}  // namespace satchel::store
