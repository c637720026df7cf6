#pragma once

#include "sim/save/save.h"
#include "store/storage.h"

namespace satchel::protocol {

// Reads a save, and applies the renames made since it was written. Throws if it is missing or
// damaged.
sim::SavedGame read_save(store::Storage& storage, const std::string& name);

}  // namespace satchel::protocol
