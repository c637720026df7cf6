#pragma once

#include "store/storage.h"

namespace satchel::store {

// Copies a project's database as it is at one moment, with its history and saves, even while
// another process edits it. The copy is checked before it takes the name, and is returned.
Head back_up(const fs::path& project, const fs::path& copy);

}  // namespace satchel::store
