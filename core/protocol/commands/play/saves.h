#pragma once

#include "sim/save/save.h"
#include "store/storage.h"

namespace satchel::protocol {

// With the names in it brought up to date. Throws `not_found`, or if it cannot be read.
sim::SavedGame read_save(store::Storage& storage, const std::string& name);

}  // namespace satchel::protocol
