#pragma once

#include <functional>

#include "base/os/files.h"

namespace satchel::formats {

// For libraries that can write only to a path. It calls `write` with a temporary path, and returns
// the bytes that were written there.
std::string through_a_file(const std::function<void(const fs::path&)>& write);

}  // namespace satchel::formats
