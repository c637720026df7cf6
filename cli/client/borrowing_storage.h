#pragma once

#include "store/storage.h"

namespace satchel::cli {

// A project file for a program that only plays, and that stays open for as long as a person likes.
// It takes the project's lock just to read it once, and for each use of a shelf, so it holds nobody
// up. It refuses edits, and the history.
std::unique_ptr<store::Storage> borrowing_storage(fs::path project);

}  // namespace satchel::cli
