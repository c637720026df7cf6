#pragma once

#include "store/storage.h"

namespace satchel::cli {

// Storage for a program that only plays, and that may stay open for hours. It takes the project's
// lock only to read the project once and to reach saved games, so it never blocks other commands.
// It refuses edits and requests for the history.
std::unique_ptr<store::Storage> borrowing_storage(fs::path project);

}  // namespace satchel::cli
